"""The link parameters that name a shared table, with every correction of how it is read."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import msgspec

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.table import Options
from svm_playground.data.summary import label_position
from svm_playground.data.upload import Upload
from svm_playground.data.wording import listed, quoted

TABLE, LABEL, TRIMMED = "table", "label", "trimmed"
ROLE, GAPS, READ = "role.", "gaps.", "read."  # The name of a column or of an option follows.


def is_parameter(name: str) -> bool:
    return name in (TABLE, LABEL, TRIMMED) or name.startswith((ROLE, GAPS, READ))


def parameters_of(table: Upload) -> dict[str, str]:
    query = {TABLE: table.name}
    if table.is_label_chosen:
        query[LABEL] = table.label_column.name if table.label_column else ""
    query |= {TRIMMED: "1"} if table.is_trimmed else {}
    for name, value in vars(table.options).items():
        if value is not None:
            query[READ + name] = str(int(value) if isinstance(value, bool) else value)
    query |= {GAPS + name: "\n".join(marks) for name, marks in table.named_gaps.items()}
    corrected = (c for c in table.columns if c.role not in (c.natural, Role.LABEL))
    return query | {ROLE + column.name: str(column.role) for column in corrected}


def linked_table(
    query: Mapping[str, str], shared: Mapping[str, Upload]
) -> tuple[Upload, list[str]]:
    """Return the table, and a notice for each correction that does not suit it."""
    name, in_any_case = query.get(TABLE, ""), {k.casefold(): each for k, each in shared.items()}
    if (table := shared.get(name, in_any_case.get(name.casefold()))) is None:
        offer = f"It shares {listed([*map(quoted, shared)])}." if shared else "It shares none."
        raise DataError(f"This server has no table {quoted(name)}. {offer}")
    faults = []
    if options := _with_prefix(READ, query):
        try:
            table = _read_again(table, msgspec.convert(options, Options, strict=False))
        except (DataError, msgspec.ValidationError):
            faults.append("way to read the file")
    gaps, roles = _with_prefix(GAPS, query), _with_prefix(ROLE, query)
    if gaps:
        table = table.with_gap_marks({k: tuple(gaps[k].splitlines()) for k in gaps})
    usable = {k: Role(r) for k, r in roles.items() if r in [*Role] and k in table.positions}
    faults += [f"role for {quoted(name)}" for name in roles if name not in usable]
    table = table.with_roles({table.positions[name]: role for name, role in usable.items()})
    if (label := query.get(LABEL)) == "":
        table = replace(table.without_label(), is_label_chosen=True)
    elif label and table.position_of(label) is None:
        faults.append(f"label {quoted(label)}")
    elif label:
        table = table.with_label(label_position(table, label))
    notice = f"The link's {listed(faults)} could not be used with this table, so the guess stands."
    if usable.keys() != roles.keys():
        notice += " A role is number, category, text, date, id or ignored."
    return replace(table, is_trimmed=TRIMMED in query), [notice] if faults else []


def _with_prefix(prefix: str, query: Mapping[str, str]) -> dict[str, str]:
    return {k.removeprefix(prefix): text for k, text in query.items() if k.startswith(prefix)}


@lru_cache(maxsize=4)
def _read_again(table: Upload, options: Options) -> Upload:
    """A whole class opens the same link."""
    return table.read_again(options)
