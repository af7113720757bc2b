"""What is wrong with a model, and which settings would mend it. Start at `diagnosis.py`."""
