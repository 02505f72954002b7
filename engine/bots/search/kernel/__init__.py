"""The compiled inner loops. Importing one loads Numba.

The files here play a plain line that is scored by pips. `general` plays all of `KernelRules`.
"""
