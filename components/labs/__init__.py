"""The labs: each turns settings into calls of `core`, and the results into pictures."""
