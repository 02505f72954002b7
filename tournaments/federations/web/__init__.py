"""The pages and API routes of federations."""
