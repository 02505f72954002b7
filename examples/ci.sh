#!/bin/sh
# SITE=… TOKEN=… sh ci.sh NAME GAME FILE [AGAINST] uploads a bot, and fails if it is worse.
fail() { printf '%s\n' "$reply" >&2; exit 1; }
api() { to=$1; shift; reply=$(curl -sS --fail-with-body -H "Authorization: Bearer $TOKEN" "$SITE/api/v1/bots$to" "$@") || fail; }
get() { printf %s "$reply" | python3 -c "import json, sys; print(json.load(sys.stdin)['$1'])"; }
api "" --form-string "name=$1" -F "game=$2" -F "file=@$3"; bot=/$(get slug) new=$(get version) old=$(get active)
while [ "$(get status)" = checking ]; do sleep 1; api "$bot"; done; [ "$(get status)" = active ] || fail
[ "$old$4" = None ] && exit; api "$bot/comparisons" -H "Content-Type: application/json" -d "{\"version\": $new, \"against\": ${4:-null}}"
while [ "$(get verdict)" = None ]; do sleep 1; api "$bot/comparisons/$(get id)"; done
case $(get verdict) in better | level) get verdict ;; *) fail ;; esac
