import pytest

from tournaments.leagues import members
from tournaments.models import Invitation, Membership, Role


@pytest.mark.parametrize("new_role", [None, Role.SCORER])
def test_an_invitation_ends_with_its_makers_role(league, person, visit, new_role):
    link = members.invite(league, Role.SCORER, person("organiser"))
    owners = members.invite(league, Role.SCORER, person("owner"))
    removed = visit("organiser")
    members.set_role(league, person("organiser"), new_role)
    assert "has been used, withdrawn or has expired" in removed.post(link).text
    assert visit("outsider").post(owners).url == league.get_absolute_url()


def test_so_it_does_when_the_role_is_taken_in_the_admin(league, person, visit):
    link = members.invite(league, Role.PLAYER, person("organiser"))
    Membership.objects.filter(role=Role.ORGANISER).delete()
    assert visit("outsider").post(link).status_code == 404


def test_an_organiser_cannot_revoke_an_owners_invitation(league, person, visit):
    for maker, status in (("owner", 403), ("organiser", 302)):
        members.invite(league, Role.PLAYER, person(maker))
        path = f"/leagues/club/invitations/{Invitation.objects.last().pk}/revoke/"
        assert visit("organiser").post(path).status_code == status
    assert Invitation.objects.get().made_by == person("owner")


def test_a_used_invitation_says_so_before_anyone_signs_in(league, person, visit):
    link = members.invite(league, Role.PLAYER, person("owner"))
    assert visit("nobody").get(link).url == f"/sign-in/?next={link}"
    visit("outsider").post(link)
    assert "has been used" in visit("nobody").get(link).text
