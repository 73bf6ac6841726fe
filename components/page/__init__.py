"""The Dash layout: the shell around every page, and the controls of a lab."""
