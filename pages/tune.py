from svm_playground.ui import lesson, shell

shell.enter(__file__)
lesson.heading("Tune", "")
