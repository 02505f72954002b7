"""What the owner of a site chooses and does: letting phones in, and stopping it."""
