"""Rebuilding the model from renders: `python -m vision.training`. Only this package needs torch."""
