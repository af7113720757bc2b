"""What a visitor takes away: a report, the predictions, the model and a script."""
