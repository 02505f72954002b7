"""Sample data, for a first look at the site."""
