"""Models: one family a file, each a path over flexibility."""
