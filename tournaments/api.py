"""The routes of the HTTP API. Each feature has its own."""

from tournaments.web.api.root import api

api.add_router("", "tournaments.leagues.web.api.router")
api.add_router("", "tournaments.rankings.web.api.router")
api.add_router("", "tournaments.federations.web.api.router")
api.add_router("", "tournaments.leagues.web.people_api.router")
api.add_router("", "tournaments.personal.web.api.router")
api.add_router("", "tournaments.events.web.api.router")
api.add_router("", "tournaments.events.web.entrant_api.router")
api.add_router("", "tournaments.events.web.substitution_api.router")
api.add_router("", "tournaments.results.web.api.router")
api.add_router("", "tournaments.results.web.sanction_api.router")
api.add_router("", "tournaments.teams.web.api.router")
api.add_router("", "tournaments.teams.web.start_api.router")
api.add_router("", "tournaments.teams.web.team_api.router")
api.add_router("", "tournaments.teams.web.fixture_api.router")
api.add_router("", "tournaments.teams.web.difference_api.router")
api.add_router("", "tournaments.imports.web.api.router")
api.add_router("", "tournaments.standings.web.export_api.router")
api.add_router("", "tournaments.bots.web.api.router")
api.add_router("", "tournaments.bots.web.workshop_api.router")
api.add_router("", "tournaments.bots.web.api.contest_router")
api.add_router("", "tournaments.replay.web.api.router")
api.add_router("", "tournaments.rooms.web.progress_api.router")
api.add_router("", "tournaments.rooms.web.guest_api.router")
api.add_router("", "tournaments.rooms.web.api.router")
api.add_router("", "tournaments.rooms.web.lobby_api.router")

urls = api.urls
