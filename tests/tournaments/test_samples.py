import pytest

from tests.tournaments.club import refit
from tournaments.models import Honour, Job, League, Tournament
from tournaments.samples.club import ensure_demo


@pytest.mark.slow
def test_the_samples_show_what_a_front_page_can(organiser, client):
    club = ensure_demo(organiser)
    Job.objects.exclude(kind=Job.Kind.REFIT).delete()
    refit()
    pubs = League.objects.get(slug="sample-pub-league")
    for league in (League.objects.get(pk=club.pk), pubs):
        page = client.get(league.get_absolute_url()).text
        assert "made-up" in league.description
        assert league.contact.endswith("@example.org")
        assert f"logo/{league.logo_digest}.webp" in page
        assert league.highlights.latest
        assert league.highlights.coming
    assert club.tournaments.get(name="Open night").held_on > club.today
    cups = club.tournaments.filter(name__startswith="Knockout night")
    assert [cup.status for cup in cups] == [Tournament.Status.FINISHED] * 2
    assert Honour.objects.filter(tournament__in=cups, place=1).count() == 2
    assert "Longest run of wins" in client.get(f"{club.get_absolute_url()}honours/").text
    (panel,) = client.get(f"{club.get_absolute_url()}dashboards/improving/").context["panels"]
    assert panel.answer.startswith("Puffin has improved")
    assert panel.answer.count("has improved") == 1
    assert "Playing at home" in client.get(f"{pubs.get_absolute_url()}dashboards/").text
    assert "Playing at home" not in client.get(f"{club.get_absolute_url()}dashboards/").text
