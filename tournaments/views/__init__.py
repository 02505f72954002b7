"""The pages. Each finds its object through `access`, and writes through a service."""
