"""Reading stored results as standings, brackets, progress and exports. Nothing here writes."""
