"""What labs share: the model families, their slider, verdicts, scripts and wording."""
