"""The kernel for any number of ends, and for points made during a hand."""
