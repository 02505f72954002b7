"""The compiled inner loop, for a plain line that is scored by pips. Importing it loads Numba."""
