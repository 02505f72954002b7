"""The wiring: settings, URLs, Celery and the command line."""
