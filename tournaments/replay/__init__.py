"""A refereed hand, made ready to be drawn and stepped through. The geometry needs no Django."""
