"""Uploads a bot, and fails if it is rejected, forfeits or is worse. It needs curl."""

import json
import os
import subprocess
import sys
import time

if len(sys.argv) not in (4, 5) or not {"SITE", "TOKEN"} <= set(os.environ):
    sys.exit("Usage: SITE=… TOKEN=… python3 ci.py NAME GAME FILE [AGAINST]")


def api(path, *options):
    address = f"{os.environ['SITE']}/api/v1/bots{path}"
    curl = ["curl", "-sS", "--oauth2-bearer", os.environ["TOKEN"], *options, address]
    answer = subprocess.run(curl, stdout=subprocess.PIPE).stdout
    if not answer.startswith(b"{"):
        sys.exit(f"No answer came from the API at {address}.")
    reply = json.loads(answer)
    return sys.exit(f"The site refused: {reply['detail']}") if "detail" in reply else reply


def wait_for(path, is_ready):
    while not is_ready(reply := api(path)):
        time.sleep(1)
    return reply


name, game, file, *against = sys.argv[1:]
form = ["--form-string", f"name={name}", "-F", f"game={game}", "-F", f"file=@{file}"]
new = api("", *form, *(f"-Fagainst={number}" for number in against))

bot = wait_for(f"/{new['slug']}", lambda bot: bot["status"] != "checking")
if bot["fault"]:
    sys.exit(f"v{new['version']} was {bot['status']}: {bot['fault']}")
if new["against"] is None:
    print(f"v{new['version']} passed its check. There is no earlier version to compare it with.")
    sys.exit()

pair = json.dumps({"version": new["version"], "against": new["against"]})
path = f"/{new['slug']}/comparisons"
started = api(path, "-H", "Content-Type: application/json", "-d", pair)
result = wait_for(f"{path}/{started['id']}", lambda result: result["verdict"])
print(f"v{new['version']} against v{new['against']}: {result['verdict']}.")
if result["verdict"] not in ("better", "level"):
    sys.exit(result["fault"] or f"It is {-result['margin']} points a match behind.")
