from django import forms
from django.contrib.auth.forms import UserCreationForm

from tournaments.models import User
from tournaments.web.edit_forms import EditForm


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email")


class EmailForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("email",)
