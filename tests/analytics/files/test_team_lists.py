import pytest

from analytics.files.listed_teams import read_teams
from analytics.files.model import ResultsFileError
from analytics.files.team_lists import open_list

LION, SWAN = ("Lion", "The Lion", ["Ana", "Ben"]), ("Swan", "The Swan", ["Cleo"])


def reading(text, roles=None):
    listed = open_list(text)
    return read_teams(listed, roles or listed.grid.roles)


def read(text, roles=None):
    return [
        (each.name, [(team.name, team.venue, team.players) for team in each.teams.values()])
        for each in reading(text, roles).divisions
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Lion; The Lion; Ana, Ben\nSwan\n\n\nBull;; Cleo\n",
        "Team\tVenue\tPlayers\r\nLion\tThe Lion\tAna\tBen\r\nSwan\t\t\r\n\t\t\r\nBull\t\tCleo",
        "Division 1\nLion\tThe Lion\tAna\nSwan\nlion\t\tBen\nSecond Division:\nBull\t\tCleo",
        "Lion\tThe Lion\tAna\n\t\tBen\nSwan\nDivisión 2\nBull\t\tCleo",
        "Lion\tThe Lion\tAna, Ben\nSwan\n\nBull;; Cleo",
    ],
)
def test_an_empty_line_or_a_title_begins_the_next_division(text):
    teams = [teams for _name, teams in read(text)]
    assert teams == [[LION, ("Swan", "", [])], [("Bull", "", ["Cleo"])]]


@pytest.mark.parametrize(
    "text",
    [
        "Lion, The Lion, Ana, Ben\nSwan, The Swan, Cleo",
        "Team\tPhone\tVenue\tPlayers\nLion\t07700 900123\tThe Lion\tAna, Ben\n"
        "Swan\t\tThe Swan\tCleo",
        "Lion;The Lion;07700 900123;Ana, Ben\nSwan;The Swan;07700 900124;Cleo",
        "Lion; The Lion; Ana (07700 900123), Ben ben@example.org\nSwan; The Swan; Cleo",
        "Player,Team,Pub\nAna,Lion,The Lion\nCleo,Swan,The Swan\nBen,Lion,The Lion",
        "Name\tTeam\tHome venue\nAna\tLion\tThe Lion\nBen\t\t\n\nCleo\tSwan\tThe Swan",
        "Nombre del equipo;Sede;Capitán;Teléfono;Jugador 2\nLion;The Lion;Ana;600 000 000;Ben\n"
        "Swan;The Swan;Cleo;;",
        "Team,Venue,Players\nLion,The Lion,Ana; Ben\nSwan,The Swan,Cleo",
        'Team\tVenue\tPlayers\nLion\tThe Lion\t"Ana\nBen"\nSwan\tThe Swan\tCleo',
        "Our league\n\nNo.;Team;Ground;Squad\n1;Lion;The Lion;Ana, Ben\n2;Swan;The Swan;Cleo",
        "1\tLion\tThe Lion\tAna\tBen\n2\tSwan\tThe Swan\tCleo",
        'Team\tVenue\tPlayer\nLion\t"The\nLion"\t"Ana\nBen"\nSwan\tThe Swan\tCleo',
        "Teams\nLion; The Lion; Ana, Ben\nSwan; The Swan; Cleo",
    ],
)
def test_the_same_teams_however_they_were_laid_out(text):
    assert read(text) == [("", [LION, SWAN])]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Premier\nA\nB\nDivision 1\nC\nD", ["Premier", "Division 1"]),
        ("Primera\n\nA\nB\n\nSegunda\n\nC\nD", ["Primera", "Segunda"]),
        ("North\nA;a\nB;b\n\nSouth\nC;c\nD;d", ["North", "South"]),
        ("North:\nA\nB\nSouth:\nC\nD", ["North", "South"]),
        ("Premier\nTeam;Pub\nA;a\nB;b\n\nDiv 1\nTeam;Pub\nC;c\nD;d", ["Premier", "Div 1"]),
        ("Team;Division\nC;2\nA;1\n\nD;2.\nB;1", ["Division 1", "Division 2"]),
        ("Premier;A\n;B\nDivision 1;C\n;D", ["Premier", "Division 1"]),
    ],
)
def test_divisions_take_their_names_from_the_list(text, names):
    found = [(name, [team[0] for team in teams]) for name, teams in read(text)]
    assert found == list(zip(names, (["A", "B"], ["C", "D"]), strict=True))


def test_a_row_for_each_player_needs_no_headings():
    teams = [("Lion", "", ["Ana", "Ben"]), ("Swan", "", ["Cleo", "Dev"])]
    assert read("Lion\tAna\nLion\tBen\nSwan\tCleo\nSwan\tDev") == [("", teams)]


def test_a_comma_parts_a_team_from_its_venue_unless_it_is_quoted():
    teams = [("Red Lion A", "Red Lion", []), ("Swan", "Inn", []), ("Fox, Hound", "", [])]
    assert read('Red Lion A, Red Lion\nSwan; Inn\n"Fox, Hound"') == [("", teams)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Team\tPlayer\nLion\tGil, Ana", "Gil, Ana"),
        ("Team,Surname,First name\nLion,Gil,Ana", "Ana Gil"),
    ],
)
def test_one_players_name_stays_whole(text, name):
    assert read(text) == [("", [("Lion", "", [name])])]


def test_what_is_left_out_is_said():
    assert reading("Our league\nTeam;Players\nLion;Ana, 07700 900123").notes == [
        'Line 1: "Our league" is left out.',
        'Line 3: "07700 900123" is left out.',
    ]


@pytest.mark.parametrize(
    ("text", "roles", "said"),
    [
        ("Lion;a\nSwan;b", ["", "venue"], "Choose the column"),
        ("Lion;a\nSwan;b", ["team", "team"], "Only one of these columns"),
        ("Team;Venue\nLion;a\nLion;b", None, 'Line 3 gives "Lion" a second venue'),
        ("; Pub; Ana\nLion; Inn; Ben", None, "Line 1 does not begin with a team"),
        ("a;" * 200 + "a", None, "120 columns"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(text, roles, said):
    with pytest.raises(ResultsFileError, match=said):
        read(text, roles)
