"""Results as Plotly figures, written as plain dictionaries."""
