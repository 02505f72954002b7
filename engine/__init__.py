"""Dominoes, and nothing else: the rules, the referee, records and bots."""
