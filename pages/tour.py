"""The tour: what is an SVM, in three minutes and with no formula?"""

from svm_playground.features.lessons import steps
from svm_playground.features.lessons.tour import screen
from svm_playground.features.lessons.tour.fruit import TourStep
from svm_playground.features.lessons.tour.script import PARTS
from svm_playground.ui import session
from svm_playground.workspace.workspace import PLAYGROUND

titles = [part.title for part in PARTS.values()]
step = steps.show("Tour: what an SVM does, in three minutes", titles, after=PLAYGROUND)
screen.show(session.workspace(), TourStep(step))
