"""The picture and the app, for use from a notebook. See docs/notebooks.md."""
