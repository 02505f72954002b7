"""The pages of `manual`."""
