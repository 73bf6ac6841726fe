"""Saved pages: the same player and scenes, in files that need no server."""
