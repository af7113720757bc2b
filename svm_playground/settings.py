"""Every setting, once: its default, range, label and help.

A field's name is also its name in links. Links leave defaults out, so names,
option keys and defaults are all promises to users; labels and help may change freely.
"""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from svm_playground.data.dataset import CLASSIFY, MEDIAN
from svm_playground.data.grouping import COPIES, GROUPS, RANDOM, RUNS, TIME
from svm_playground.data.real_tables import REAL_TABLES
from svm_playground.data.toys import TOYS
from svm_playground.formulas.reading import features_text, kernel_text
from svm_playground.kernels import KERNELS, OWN, OWN_RECORD, KernelRecord

T = TypeVar("T")
Wanted = dict[str, Any]  # values, by the names of their settings

UPLOAD, SAMPLE = "upload", "sample"  # the visitor's table, and the one that stands in for it
SHARED = "shared"  # one of the tables that the server offers to every visitor
BEST = -1  # in place of a column's number: let the app choose
ALL_CLASSES = -1  # in place of the number of a pair of classes

DATASETS = {name: source.title for name, source in (TOYS | REAL_TABLES).items()}
DATASETS |= {SAMPLE: "Sample table (wines.csv)", UPLOAD: "Upload", SHARED: "Shared table"}
KERNEL_TITLES = {name: kernel.title for name, kernel in (KERNELS | {OWN: OWN_RECORD}).items()}
# For a table, a search chooses these settings, unless the visitor or a link has given them.
SEARCHED = frozenset({"view", "kernel", "C", "gamma", "balanced", "log_columns", "log_label"})
SYMBOLS = {"C": "C", "nu": "ν", "epsilon": "ε", "gamma": "γ", "degree": "degree", "coef0": "coef0"}


@dataclass(frozen=True)
class Spec:
    default: Any
    label: str
    help: str
    low: float = -math.inf
    high: float = math.inf
    options: Mapping[str, str] = field(default_factory=dict)
    read: Callable[[str], str] | None = None  # checks a value that is text, such as a formula

    def parse(self, text: str) -> Any:
        """Return the value that a link's text stands for.

        Raises ValueError if it is not allowed.
        """
        if self.read:
            return self.read(text)
        if self.options:
            if text not in self.options:
                raise ValueError(text)
            return text
        if isinstance(self.default, bool):
            return ("0", "1", "false", "true", "off", "on").index(text.lower()) % 2 == 1
        value = type(self.default)(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value

    def text(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        return str(int(value) if isinstance(value, bool) else value).removesuffix(".0")


def setting(default: T, label: str, help: str, *limits: float, **options: str) -> T:
    spec = Spec(default, label, help, *limits, options=options)  # type: ignore[misc,arg-type]
    return field(default=default, metadata={"spec": spec})


def typed(default: str, label: str, help: str, read: Callable[[str], str]) -> str:
    return field(default=default, metadata={"spec": Spec(default, label, help, read=read)})


def _checked_cut(text: str) -> str:
    if text not in ("", MEDIAN) and not math.isfinite(float(text)):
        raise ValueError(text)
    return text


def _checked_groups(text: str) -> str:
    """In "0-1-x", each class has the number of its group, or x if it is left out."""
    if not re.fullmatch(r"((x|[0-9]{1,2})(-(x|[0-9]{1,2})){1,49})?", text):
        raise ValueError(text)
    return text


def _checked_test_on(text: str) -> str:
    """A subject or a clock comes with its column's position."""
    if not re.fullmatch(rf"|{RANDOM}|{COPIES}|{RUNS}|({GROUPS}|{TIME})-[0-9]{{1,6}}", text):
        raise ValueError(text)
    return text


@dataclass(frozen=True)
class DataSettings:
    task: str = setting(
        CLASSIFY,
        "Task",
        "Predict a class, predict a number, or find the points that are unlike the rest.",
        classify="Classify",
        regress="Regress",
        outliers="Find outliers",
    )
    dataset: str = setting("moons", "Data", "A toy, a real table, or your own file.", **DATASETS)
    points: int = setting(200, "Points", "How many points to generate.", 10, 20_000)
    noise: float = setting(0.2, "Noise", "How far points stray from their shape.", 0, 1)
    classes: int = setting(3, "Classes", "How many blobs.", 3, 8)
    seed: int = setting(42, "Seed", "The same seed gives the same points and split.", 0, 999_999)
    test_share: float = setting(
        0.25, "Test share", "The share of points kept out of training, to test on.", 0, 0.5
    )
    test_rows: int = setting(
        0,
        "Test rows",
        "The same size as a count. Rows that belong together are never parted.",
        0,
        10**6,
    )
    standardise: bool = setting(
        True, "Standardise", "Give each feature mean 0 and standard deviation 1 before training."
    )
    log_columns: bool = setting(
        False, "Logarithms of columns", "The model sees each badly skewed column as its logarithm."
    )
    log_label: bool = setting(
        False, "Logarithm of the label", "The model predicts a skewed label through its logarithm."
    )
    x: int = setting(BEST, "Across", "The column along the horizontal axis.", BEST, 1999)
    y: int = setting(BEST, "Up", "The column along the vertical axis.", BEST, 1999)
    view: str = setting(
        "pair",
        "Columns in the model",
        "A model of two columns can be seen whole. One of all columns often predicts better.",
        pair="Two columns",
        pca="PCA plane",
        slice="Slice",
    )
    max_rows: int = setting(
        20_000, "Most rows to train on", "A larger table is sampled, class by class.", 1000, 10**6
    )
    groups: str = typed("", "Classes", "Which classes are left out or merged.", _checked_groups)
    cut: str = typed("", "Cut at", "Where a numeric label is cut into two classes.", _checked_cut)
    test_on: str = typed(
        "",
        "Test on",
        "A score is believable only on rows that are new to the model. A row is not new if its "
        "copy, its subject or its neighbour in time has trained. A column that names the subject "
        "is no feature. Type to find any column.",
        _checked_test_on,
    )

    @property
    def is_table(self) -> bool:
        """Tell whether the data comes from a file, whose columns have roles."""
        return self.dataset in (UPLOAD, SHARED, SAMPLE)

    @property
    def is_brought(self) -> bool:
        """Tell whether somebody has brought the table, so that the app knows nothing of it."""
        return self.dataset in (UPLOAD, SHARED)


@dataclass(frozen=True)
class ModelSettings:
    kernel: str = setting(
        "rbf",
        "Kernel",
        "How the likeness of two points is measured. It decides which shapes the boundary can "
        "take: the first gives a straight line, the second a gentle curve, the third any shape.",
        **KERNEL_TITLES,
    )
    C: float = setting(
        1.0, "C", "The price of entering the margin. High C makes it narrow and strict.", 1e-3, 1e6
    )
    hard_margin: bool = setting(False, "Hard margin", "Let no point enter the margin: C = ∞.")
    by_nu: bool = setting(
        False, "Steer by ν", "Set the share of points that pay slack, in place of C or ε."
    )
    nu: float = setting(
        0.2,
        "Nu ν",
        "At most this share of the points pay slack, and at least this share are support vectors.",
        0.01,
        1,
    )
    epsilon: float = setting(
        0.2,
        "Tube ε",
        "Errors up to this size are free. With Standardise on, it is in standard deviations.",
        0,
        2,
    )
    gamma: float = setting(
        1.0, "Gamma γ", "High γ shortens each point's reach, so the boundary bends more.", 1e-5, 1e4
    )
    degree: int = setting(3, "Degree", "The highest power in the boundary's equation.", 1, 8)
    coef0: float = setting(1.0, "coef0", "A constant that mixes in the lower powers.", -5, 5)
    balanced: bool = setting(
        False, "Balance classes", "Raise C for rare classes, so that each class counts equally."
    )
    strategy: str = setting(
        "ovo",
        "Several classes",
        "An SVM for each pair of classes and a vote, or one for each class and the highest f.",
        ovo="One vs one",
        ovr="One vs rest",
    )
    solver: str = setting(
        "smo",
        "Solver",
        "SMO is built for SVMs. SLSQP is scipy's general optimiser, for up to 300 points.",
        smo="SMO",
        slsqp="SLSQP",
    )
    features: str = typed(
        "",
        "Features, with commas between",
        "The SVM sees these in place of the columns x1 and x2, which are standardised first. "
        "Try `x1, x1 x2` or `|x1 - x2|`.",
        features_text,
    )
    formula: str = typed(
        "(1 + x·z)^3",
        "Your K(x, z)",
        "x and z are two points, x1 is the first coordinate of x, and `x.z` is the dot product. "
        "Try `exp(-|x - z|^2)` or `exp(-|x1 - z1|) + x2 z2`.",
        kernel_text,
    )

    @property
    def is_typed(self) -> bool:
        """Tell whether a typed formula takes part."""
        return self.kernel == OWN or bool(self.features)

    @property
    def needs_function(self) -> bool:
        """Tell whether scikit-learn's SVMs lack this kernel's name."""
        return self.is_typed or self.kernel_record.twin is not None

    @property
    def kernel_record(self) -> KernelRecord:
        record = OWN_RECORD if self.kernel == OWN else KERNELS[self.kernel]
        if self.features:  # They bend any boundary, and leave no shortcut for drawing it.
            return replace(record, is_linear=False, draws_fast=False, smooth_up_to=0)
        return record


@dataclass(frozen=True)
class DisplaySettings:
    """Changing one of these never causes a fit."""

    live: bool = setting(
        True, "Refit on every change", "Turn this off to set several controls, then press Train."
    )
    pair: int = setting(
        ALL_CLASSES, "Show margins of", "Several classes take several SVMs.", ALL_CLASSES, 1224
    )
    slack: bool = setting(
        False, "Slack", "A stroke from each point that is inside its margin back to that margin."
    )
    alpha: bool = setting(False, "Ring size by α", "A ring's area grows with its point's weight α.")
    regions: bool = setting(False, "Class regions", "One flat colour for each predicted class.")
    present: bool = setting(False, "Present", "Larger type, marks and lines, and less prose.")
    surface: bool = setting(False, "3-D surface", "f as a landscape, cut by the plane f = 0.")
    lift: bool = setting(False, "Lift in 3-D", "The points rise into their features.")
    unfolded: bool = setting(False, "Unfold", "Feature space, seen along the boundary.")
    draw: bool = setting(False, "Draw", "Draw an image, and see what the model makes of it.")
    threshold: float = setting(
        0.0, "Threshold", "Of two classes, the second is predicted where f is above it.", -1e6, 1e6
    )


SPECS: dict[str, Spec] = {
    item.name: item.metadata["spec"]
    for part in (DataSettings, ModelSettings, DisplaySettings)
    for item in fields(part)
}


@dataclass(frozen=True)
class Settings:
    data: DataSettings = DataSettings()
    model: ModelSettings = ModelSettings()
    display: DisplaySettings = DisplaySettings()

    def values(self) -> dict[str, Any]:
        return vars(self.data) | vars(self.model) | vars(self.display)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some settings changed, whichever part they belong to."""
        parts = dict(vars(self))
        for name, part in vars(self).items():
            if own := vars(part).keys() & changes.keys():
                parts[name] = type(part)(**vars(part) | {key: changes[key] for key in own})
        return type(self)(**parts)

    def changes(self) -> dict[str, Any]:
        """Return the values that are not defaults."""
        return {k: value for k, value in self.values().items() if value != SPECS[k].default}

    def stated(self, also: Collection[str] = ()) -> dict[str, Any]:
        """Return the values that are not defaults, and those named in `also`."""
        names = {*self.changes(), *also}
        return {name: value for name, value in self.values().items() if name in names}

    def to_query(self, also: Collection[str] = ()) -> dict[str, str]:
        return {name: SPECS[name].text(value) for name, value in self.stated(also).items()}


def settled_by(names: Collection[str]) -> frozenset[str]:
    """Return the `SEARCHED` settings that these settle. A γ also settles its kernel."""
    given = set(names)
    given |= {"kernel"} if given & {"gamma", "degree", "coef0", "formula"} else set()
    given |= {"view"} if given & {"x", "y", "features"} else set()
    return SEARCHED & given


def from_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """Return the settings in a link, and the names of those that were unusable and keep their
    default.
    """
    values, unusable = {}, []
    for name in (name for name in SPECS if name in query):
        try:
            values[name] = SPECS[name].parse(query[name])
        except ValueError:
            unusable.append(name)
    source = (TOYS | REAL_TABLES).get(values.get("dataset", ""))
    if source and "task" not in values and not values.get("cut"):  # A cut is for classifying.
        values["task"] = source.task
    return Settings().but(**values), unusable


def sigma_of(gamma: float) -> float:
    """Return the RBF kernel's width, from gamma = 1 / (2 sigma^2)."""
    return math.sqrt(0.5 / gamma)


def gamma_of(sigma: float) -> float:
    return min(max(0.5 / sigma**2, SPECS["gamma"].low), SPECS["gamma"].high)
