"""The game of dominoes: the rules, the referee, records and bots."""
