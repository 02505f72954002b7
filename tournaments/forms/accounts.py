from django.contrib.auth.forms import UserCreationForm

from tournaments.models import User


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email")
