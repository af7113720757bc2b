"""What may help when there is no model, or an unconverged one."""

import math

from svm_playground.model.fit import Failure, Fit, Remedy
from svm_playground.model.tasks import task_of


def remedies(outcome: Fit | Failure) -> list[Remedy]:
    model, split, task = outcome.settings, outcome.split, task_of(outcome.split.data)
    used, kernel = task.parameters(model), model.kernel_record
    C, most = used.get("C", 0), task.largest_nu(split, model)
    overlaps = isinstance(outcome, Failure) and bool(outcome.at_fault)
    is_infeasible = "nu" in used and model.nu > most
    lower_nu = math.floor(round(100 * most, 6)) / 100  # on a step of the slider
    has_huge_values = kernel.is_polynomial and used.get("gamma", 0) > 1
    offers = [
        (is_infeasible and lower_nu > 0, Remedy(f"Lower ν to {lower_nu:g}", {"nu": lower_nu})),
        (is_infeasible, Remedy("Balance classes", {"balanced": True})),
        ("by_nu" in task.switches(model) and not C, Remedy("Steer by C", {"by_nu": False})),
        (math.isinf(C), Remedy("Use a soft margin", {"hard_margin": False})),
        (not overlaps and not split.standardised, Remedy("Standardise", {"standardise": True})),
        (100 < C < math.inf, Remedy("Lower C to 1", {"C": 1.0})),
        (not overlaps and has_huge_values, Remedy("Lower γ to 1", {"gamma": 1.0})),
        (not overlaps and "solver" in used, Remedy("Use the SMO solver", {"solver": "smo"})),
    ]
    own = [outcome.remedy] if isinstance(outcome, Failure) and outcome.remedy else []
    return own + [remedy for applies, remedy in offers if applies]
