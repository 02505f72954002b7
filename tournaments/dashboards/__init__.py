"""Turns stored figures into the dashboards' panels. Nothing here fits ratings or writes."""
