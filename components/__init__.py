"""Everything that knows Dash, Flask or Plotly. Internal, and computes no statistics."""
