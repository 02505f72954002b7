"""Django's own messages on the account pages, marked so that our catalogue overrides its Spanish.

Django's says "usted", and has misprints. Nothing imports this file: `make messages` reads it.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

gettext_noop("Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.")
gettext_noop(
    "Enter a valid username. This value may contain only letters, numbers, and @/./+/-/_ "
    "characters."
)
gettext_noop("Enter a valid email address.")
gettext_noop("Enter the same password as before, for verification.")
gettext_noop(
    "Please enter a correct %(username)s and password. Note that both fields may be case-sensitive."
)
gettext_noop("Your old password was entered incorrectly. Please enter it again.")
gettext_noop("Your password can’t be a commonly used password.")
gettext_noop("Your password can’t be too similar to your other personal information.")
ngettext_lazy(
    "Your password must contain at least %(min_length)d character.",
    "Your password must contain at least %(min_length)d characters.",
)
