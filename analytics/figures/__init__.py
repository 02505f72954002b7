"""Plotly figures. The page gives them its own fonts and background, light or dark."""
