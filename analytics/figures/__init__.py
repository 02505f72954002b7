"""Builds Plotly figures. The page adds its own fonts and background, light or dark."""
