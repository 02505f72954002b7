#!/usr/bin/env python
"""Doublesix's commands, and Django's own, from a checkout."""

import sys

from doublesix.cli import main

if __name__ == "__main__":
    sys.exit(main())
