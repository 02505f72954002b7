"""What happens around every page, so that no page has to remember it."""
