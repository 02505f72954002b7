"""An account's own page, its data, and its deletion."""
