"""Rooms on a real server, where `search` replies from other processes."""

import psutil

from engine.records import read_records
from tests.programs import family, wait_for
from tests.rooms import Guest


def test_a_room_outlasts_a_kill_and_a_backup_while_its_bots_reply(new_site, tmp_path):
    site, copy = new_site().serve("--workers", "0"), new_site()
    guest = Guest(site.url, "partners", ["person", "search", "search", "search"], {"target": 30})
    before = wait_for(guest.my_turn)
    guest.move(before)
    # A process that is still starting complains when its parent is killed, so the log ends here.
    processes, first_log = family(site.server), site.log
    site.server.kill()
    wait_for(lambda: not any(map(is_running, processes)))
    site.run("backup", backup := tmp_path / "backup.zip")
    copy.run("restore", backup)
    guest.url = copy.serve("--workers", "0").url
    assert guest.move(before)["step"] > before["step"]
    while (state := wait_for(guest.my_turn))["status"] == "playing":
        guest.move(state)
    (record,) = read_records(guest.send("GET", f"{guest.room}/record").decode())
    assert record.match.scores == state["scores"]
    assert sum(len(hand.history) for hand in record.match.hands) == state["step"]
    copy.stop()
    assert "Traceback" not in first_log + copy.log


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
