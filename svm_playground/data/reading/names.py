"""What a column's name says about its role."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from svm_playground.data.wording import listed, quoted

LABEL_NAMES = {"label", "labels", "class", "classes", "target", "klasse", "classe", "clase"}
LABEL_NAMES |= {"etiqueta", "класс", "类别", "标签"}
LIKELY_LABEL_NAMES = {"species", "variety", "diagnosis", "outcome", "survived", "churn"}
LIKELY_LABEL_NAMES |= {"exited", "attrition", "response", "result", "classification", "fraud"}
LIKELY_LABEL_NAMES |= {"spam", "purchase", "purchased", "approved", "cultivar", "admit", "died"}
LIKELY_LABEL_NAMES |= {"converted", "passed"}
TEXT_LABEL_NAMES = {
    "stars",
    "star",
    "rating",
    "sentiment",
    "polarity",
    "topic",
    "emotion",
    "intent",
}
LABEL_NAMES_AT_AN_END = {"y", "default"}  # Between other columns, they are as often features.
AMOUNT_NAMES = {"price", "charges", "cost", "expenses", "salary", "wage", "sales", "profit"}
AMOUNT_NAMES |= {"revenue", "mpg", "medv", "value", "rent", "cnt"}
SCALE_WORDS = {"score", "mark", "marks", "points", "age", "count", "rings", "days", "years"}
CLASS_WORDS = {"class", "classes", "klasse", "category", "species", "type", "digit", "letter"}
CODE_WORDS = {"code", "zip", "zipcode", "postcode", "postal", "plz", "fips", "id", "subclass"}
CODE_WORDS |= {"region", "district", "county", "state", "province", "ward", "branch", "department"}
RELATING_WORDS = {"in", "of", "per", "by", "at", "to", "from"}
STATE_NAMES = {"status", "disease"}
LABEL_HINTS = {"type", "category", "group", "quality", "grade", *STATE_NAMES}
# Columns that describe a row, and are seldom what is asked about it.
BACKGROUND_NAMES = {"year", "month", "day", "weekday", "hour", "fold", "split", "age", "sex"}
BACKGROUND_NAMES |= {"gender", "region", "country", "city", "store", "site", "origin", "season"}
ID_WORDS = {"id", "uuid", "guid", "编号", "序号"}
COUNTER_WORDS = {"index", "idx", "no", "nr", "number", "row", "rownames", "key", "unnamed", "#"}
SUBJECT_WORDS = {"patient", "subject", "participant", "person", "individual", "user", "customer"}
SUBJECT_WORDS |= {"client", "student", "pupil", "speaker", "player", "employee", "respondent"}
SUBJECT_WORDS |= {"donor", "driver", "author", "writer", "household", "animal", "shop", "store"}
SUBJECT_WORDS |= {"school", "hospital", "clinic", "farm", "device", "machine", "sensor", "engine"}
SUBJECT_WORDS |= {"station", "account", "session", "volunteer", "athlete", "member", "cow", "rat"}
CLOCK_WORDS = {"time", "timestamp", "date", "datetime", "year", "month", "week", "day", "hour"}
CLOCK_WORDS |= {"period", "epoch", "t", "ts"}
PLENTY_OF_SUBJECTS = 10  # Fewer are more likely categories.
BIRTH_WORDS = {"birth", "born", "dob", "birthday", "birthdate"}
TOTAL = re.compile(
    r"(?i)(grand )?(totals?|sum|summe|gesamt|mean|average|avg|mittelwert|median|sd|std"
    r"|st(d|andard)?\.? ?dev|min|max|minimum|maximum|合计|总计)\b"
)


def words(name: str) -> list[str]:
    """Split a name into words: `PassengerId` and `passenger_id` both give passenger and id."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def subject_noun(name: str) -> str:
    """Return the name's word for a subject, such as "patient" in `PatientID`, or else ""."""
    stems = (word.removesuffix("id") for word in words(name))
    return next((stem for stem in stems if stem in SUBJECT_WORDS), "")


def names_a_subject(name: str) -> bool:
    """Tell whether a name is a subject's, as `patient` and `shop no` are, but not `patient age`."""
    others = [
        word for word in words(name) if word not in ID_WORDS | COUNTER_WORDS | {"name", "code"}
    ]
    return len(others) == 1 and bool(subject_noun(others[0]))


def names_a_code(name: str) -> bool:
    """Tell whether a name is like `zip` or `product code`, and not like `lines of code`."""
    found = words(name)
    ends = {"".join(found[-1:]), "".join(found[-2:])}
    return bool(CODE_WORDS & ends) and not RELATING_WORDS & set(found)


def ends_in_id(name: str) -> bool:
    """Tell whether a name ends in "id" as `PID` and `custid` do, and not as `acid` does."""
    last = "".join(words(name)[-1:])
    is_word = re.search(r"([aou]|[^a-z]|^[bdhklm]|ac|lip|gr|val|sol|flu|qu|ybr|hum|rap)id$", last)
    return last.endswith("id") and (last == "uid" or not is_word)


def folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


def by_position(k: int) -> str:
    return f"column {k + 1}"


def is_positional(name: str) -> bool:
    return bool(re.fullmatch("column [0-9]+", name))


def unique(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return a unique name for every column, and notes. Blank ones are named as pandas does."""
    given = [" ".join(name.split()) for name in names]
    reserved = set(given)
    chosen: dict[str, str] = {}
    for k, name in enumerate(given):
        stem = new = name or f"Unnamed: {k}"
        copy = 1
        while new in chosen or (new != name and new in reserved):
            copy += 1
            new = f"{stem} ({copy})"
        chosen[new] = name
    renamed = [quoted(new) for new, name in chosen.items() if new != name]
    notes = [f"Columns with a blank or repeated name are called {listed(renamed)}."]
    return list(chosen), notes if renamed else []
