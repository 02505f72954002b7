"""Where Spanish pages differ from Django's formats, which are Spain's."""

# A point, as in Mexico and most of the Caribbean. It is also what charts and messages show, and
# what an attribute or a number field needs.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
# The browser's date fields take only these.
DATE_INPUT_FORMATS = ["%Y-%m-%d"]
DATETIME_INPUT_FORMATS = ["%Y-%m-%d %H:%M:%S"]
# Every page writes a date in this way. The month is whole, because "mar" is also a day.
DATE_FORMAT = r"D j \d\e F \d\e Y"
DATETIME_FORMAT = rf"{DATE_FORMAT} \a \l\a\s H:i"
