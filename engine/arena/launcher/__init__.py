"""The small, clean process from which bots are forked.

It runs apart from the rest of Doublesix, so it imports only the standard library and, by relative
imports, itself. Every bot inherits its memory: no seed, deal or setting may be sent to it.
"""
