"""What the dashboards say: stored figures in, panels out. Nothing here fits or writes."""
