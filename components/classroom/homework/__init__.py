"""Homework: a sample for each student ID, the block that is handed in, and its marking."""
