"""Lesson 3: where does alpha come from, and why do only the support vectors matter?"""

from svm_playground.features.lessons import lesson
from svm_playground.features.lessons.dual import experiment
from svm_playground.ui.heading import heading

heading("Dual", "Why do only the support vectors matter?")
experiment.show()
lesson.predict(
    "dual_guess",
    "You drag a point whose α is 0 straight away from the boundary. What happens to w?",
    ["It turns towards the point", "It gets shorter", "It stays the same"],
    right=2,
    because="The point still has y f > 1, so the same α still meet every KKT condition. "
    "It starts to count only when it reaches its margin. Try it above.",
)
lesson.onwards(__file__)
