"""The pages on which the owner looks after backups."""
