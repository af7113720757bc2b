"""One folder for each page, with its own mathematics, figures, widgets and styles."""
