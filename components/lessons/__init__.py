"""The explanatory text."""
