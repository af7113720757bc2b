"""SVM Playground. Start it with `streamlit run app.py`."""

from pathlib import Path

from svm_playground.ui import shell

shell.run(Path(__file__).parent / "pages")
