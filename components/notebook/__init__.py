"""U-Curve in a notebook or a script: results as tables and figures, and `explore`."""
