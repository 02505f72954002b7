"""The manual, read from `docs/` and served as Help."""
