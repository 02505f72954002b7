"""Forms turn what a page sends into what a service takes. The services do the checking."""
