"""Where English pages differ from Django's formats, which are those of the United States."""

# Every page writes a date in this way. Leagues play on one night of the week, so it names the day.
DATE_FORMAT = "D j M Y"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = f"{DATE_FORMAT}, {TIME_FORMAT}"
