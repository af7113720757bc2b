"""The lines between the regions of three or more classes."""

import numpy as np
import pytest
from scipy.spatial import KDTree

from svm_playground.picture.field import field
from svm_playground.picture.look import Look
from svm_playground.picture.projection import flat_view
from tests.support import open_app, traces


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("classes", [3, 6])
def test_a_border_lies_wherever_the_prediction_changes_and_nowhere_else(kernel, classes):
    fit = open_app(dataset="multiclass", classes=classes, kernel=kernel, noise=0.5).fit
    plane = Look(is_moving=True).plane(fit, flat_view(fit.split))
    answers = np.array([fit.model.predict(plane.row(y)) for y in plane.ys])
    changes = np.vstack([np.argwhere(np.diff(answers, axis=axis)) for axis in (0, 1)])
    x, y = field(fit, plane, None).boundary.T
    cells = [(at - axis[0]) / (axis[1] - axis[0]) for at, axis in ((y, plane.ys), (x, plane.xs))]
    drawn = np.column_stack(cells)[~np.isnan(x)]
    assert KDTree(drawn).query(changes)[0].max() <= 1
    assert KDTree(changes).query(drawn)[0].max() < 4  # The grid misses the tip of a thin wedge.


def test_a_border_stays_whole_where_two_machines_nearly_agree():
    is_drawn = ~np.isnan(traces(open_app("your_data", dataset="sample"))["Boundary"]["x"])
    pieces = np.count_nonzero(is_drawn & ~np.roll(is_drawn, 1))
    assert 3 <= pieces <= 6  # There are three machines, and each may decide in two places.
