"""The table that the page Your data works on until there is an upload."""

from functools import cache

import numpy as np
from sklearn.datasets import load_wine

from svm_playground.data.upload import Upload, open_upload

CREDIT = (
    "178 wines from the UCI repository (Forina and others), with an id column added and six cells "
    "blanked."
)
COLUMNS = ["alcohol", "malic_acid", "magnesium", "flavanoids", "color_intensity", "hue", "proline"]
LABELS = ("cultivar", "alcohol")  # one with classes, and one with numbers


@cache
def sample_table() -> Upload:
    wines = load_wine(as_frame=True)
    table = wines.data[COLUMNS].copy()
    table.loc[[7, 64, 101, 150], "magnesium"] = table.loc[[30, 120], "hue"] = np.nan
    table.insert(0, "cultivar", np.array(["Barolo", "Grignolino", "Barbera"])[wines.target])
    table.insert(0, "bottle_id", [f"W{k:03}" for k in range(1, len(table) + 1)])
    return open_upload("wines.csv", table.to_csv(index=False, float_format="%g").encode())
