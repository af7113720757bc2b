"""What the bars mean, in plain text."""

from svm_playground.data.wording import listed, quoted
from svm_playground.features.your_data.matters import figures
from svm_playground.features.your_data.matters.importance import SHORTLIST, Importance
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Fit

ON_THE_SUM = "The model adds up its columns, each times its weight."


def finding(fit: Fit, found: Importance) -> str:
    names = [quoted(fit.split.data.features[k].name) for k in found.clear]
    if not names:
        return "No column clearly matters."
    if len(fit.split.data.features) == 1:
        return f"The model's one column, {names[0]}, clearly matters."
    rest = f", then {listed(names[1:3])}" if len(names) > 1 else ""
    return f"The model depends most on {names[0]}{rest}."


def method(fit: Fit, found: Importance) -> str:
    words = (
        "A bar is how much worse held-out training rows fare when that column is shuffled, with "
        f"a range that allows for luck among so many columns. "
        f"{describer_of(fit.split.data).loss.note} Columns that say the same "
        "thing cover for each other, so each may look small."
    )
    if found.is_shortlist:
        words += f" Each fold shuffles only the {SHORTLIST} columns that look best one by one."
    if len(found.columns) > figures.MOST_BARS:
        words += f" The top {figures.MOST_BARS} are shown."
    return words


def on_weights(fit: Fit, machine: int) -> str:
    unit = "standard deviation" if fit.split.standardised else "unit"
    words = f"A weight is the change in f for one more {unit} of a number, or for a category."
    other_pairs = "Choose another pair of classes under Picture." if len(fit.machines) > 1 else ""
    signs = describer_of(fit.split.data).on_weights(fit, machine)
    return " ".join(filter(None, [words, signs, other_pairs]))
