"""Populations: they draw samples and know their own truth."""
