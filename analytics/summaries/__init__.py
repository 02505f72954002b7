"""What results say beside the ratings.

All of it is plain tuples, so that it survives being stored as JSON. A draw is half a win.
"""
