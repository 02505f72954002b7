from django.db import models

from tournaments import limits


class Bot(models.Model):
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class BotVersion(models.Model):
    """What actually plays. It never changes, so neither does its strength."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("bot", "number", name="one_version_per_number")]

    def __str__(self) -> str:
        return self.bot.name
