"""Fitting the plain kernel's networks by self-play. Run: python -m engine.bots.search.fit"""
