"""What matters in an image and in a text, whose single features say more than their columns."""

import numpy as np

from svm_core import multiclass
from svm_core.arrays import Floats
from svm_playground.data.texts import keyed
from svm_playground.data.wording import quoted
from svm_playground.model.fits.classification import side_names
from svm_playground.model.fits.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.picture import images
from svm_playground.ui import cards

MOST_TRIED, FEWEST_TEXTS = 4000, 3  # words, and the training texts that have each
MOST_WORDS, FEW_WORDS, MOST_CLASSES = 14, 6, 12  # for each of two sides, and of several classes
STEP = 0.01  # of the range of the pixels


def word_effects(fit: Fit, column: int) -> tuple[list[str], Floats]:
    """Return common words, and how far each alone moves every machine's f from an empty text's.

    With the linear kernel that is the word's weight in w.
    """
    split, words = fit.split, fit.split.preparation.words
    vocabulary = words.vocabularies[split.data.text_columns.index(column)]
    own = split.Z[split.train][:, split.preparation.columns == column]
    texts = np.bincount(own.indices, minlength=len(vocabulary))
    common = np.argsort(-texts, kind="stable")[:MOST_TRIED]
    tried = [vocabulary[k] for k in common if texts[k] >= min(FEWEST_TEXTS, len(split.train) / 20)]
    X = np.tile(split.preparation.usual, (len(tried) + 1, 1))
    X[1:, column], own_texts = keyed(tried)
    f = SavedModel.of(fit).for_rows_of(split).for_texts(own_texts).machine_values(X)
    return tried, f[:, 1:] - f[:, :1]


def word_lists(fit: Fit, column: int) -> str:
    """Show the words that speak most for each class, or for a higher and a lower f."""
    (words, effects), classes = word_effects(fit, column), len(fit.classes)
    labels = fit.split.trained_classes.tolist()
    if len(fit.machines) == 1:
        sides = [*map(cards.Side, fit.classes, labels)] or cards.WITHOUT_CLASSES
        lists = [(sides[k], effects[0], sign, MOST_WORDS) for k, sign in enumerate((-1, 1))]
    else:
        by_class = (
            effects
            if fit.is_one_vs_rest
            else multiclass.tally(effects, classes)[1].T / (classes - 1)
        )
        sides = [*map(cards.Side, fit.classes, labels)][:MOST_CLASSES]
        lists = [(side, own, 1, FEW_WORDS) for side, own in zip(sides, by_class, strict=False)]
    return cards.word_lists(
        [
            (side, [(words[k], f[k]) for k in np.argsort(-sign * f)[:most] if sign * f[k] > 0])
            for side, f, sign, most in lists
        ]
    )


def on_words(fit: Fit) -> str:
    words = "Each number is how far that word alone moves f"
    if len(fit.machines) > 1 and not fit.is_one_vs_rest:
        words += ", on average over the class's contests"
    elif fit.settings.kernel == "linear":
        words += ", which is its weight in w"
    more = f" Only the first {MOST_CLASSES} classes are shown." * (len(fit.classes) > MOST_CLASSES)
    return f"{words}. Rare words are left out.{more}"


def pixel_effects(fit: Fit, machine: int) -> Floats:
    """Return the slope of f along each pixel, at the average row. If f is linear, that is w."""
    split, preparation = fit.split, fit.split.preparation
    places = np.flatnonzero(np.isin(preparation.columns, split.data.pixels))
    chosen, Z = fit.machines[machine], split.Z[fit.members(machine) & ~split.is_test]
    if chosen.is_linear:
        return chosen.w[places]
    step, middle = STEP * (Z[:, places].max() - Z[:, places].min()), Z.mean(axis=0)
    slopes = []
    for part in np.array_split(places, len(places) * len(middle) // 2**20 + 1):
        moves = step * (np.arange(len(middle)) == part[:, None])
        slopes.append(
            (chosen.decision(middle + moves) - chosen.decision(middle - moves)) / (2 * step)
        )
    return np.concatenate(slopes)


def pixel_images(fit: Fit, machine: int) -> str:
    """Show the slopes as an image, between the average images of the machine's two sides."""
    split, pixels = fit.split, fit.split.preparation.pixels
    sides = fit.pairs[machine] if fit.classes else (0, 1)
    grid = pixels.arranged(pixels.ink_sign * pixel_effects(fit, machine)[None])[0]
    is_linear = fit.machines[machine].is_linear
    shown = [cards.Shown(images.weights(grid, sides), "w" if is_linear else "Where ink moves f")]
    if fit.classes:
        is_second = split.data.y == sides[1]
        for place, side, rows in ((0, sides[0], ~is_second), (2, sides[1], is_second)):
            mean = split.preparation.filled(
                split.data.X[rows & fit.members(machine) & ~split.is_test]
            ).mean(axis=0)
            title = f"The average of {quoted(side_names(split)[side])}"
            shown.insert(
                place, cards.Shown(images.plain(pixels.images(mean[None])[0], side), title)
            )
    return cards.gallery(shown, "large")


def on_pixels(fit: Fit, machine: int) -> str:
    words = "More ink raises f where this image is orange, and lowers it where it is purple."
    if fit.classes:
        words = "In the middle, a pixel has the colour of the class that ink there speaks for."
    if fit.machines[machine].is_linear:
        return f"{words} f is the sum of w times the pixels, plus b."
    return (
        f"{words} This kernel has no w among the pixels, so this holds only near the average image."
    )
