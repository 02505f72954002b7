"""Every write, each one transaction. Pages, the API, tasks and commands all call these."""
