"""Assessments, each written once against the model protocol."""
