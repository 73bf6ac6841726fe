"""What labs share: the flexibility slider, verdicts, scripts and wording."""
