"""The web server: Uvicorn, and what stands between it and Django."""
