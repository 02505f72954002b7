#!/bin/sh
# Installs the programs that some tests start. Where it cannot, those tests skip and say so.
set -eu

missing=""
command -v redis-server >/dev/null || missing="$missing redis-server"
command -v chromium-headless-shell >/dev/null ||
    missing="$missing chromium-headless-shell fonts-dejavu-core"
command -v gcc >/dev/null || missing="$missing gcc libc6-dev"
command -v xgettext >/dev/null || missing="$missing gettext"
command -v openssl >/dev/null || missing="$missing openssl"
[ -x /usr/sbin/pgbouncer ] || missing="$missing pgbouncer"
[ -x /usr/sbin/nginx ] || missing="$missing nginx-light"
command -v caddy >/dev/null || missing="$missing caddy"
command -v certutil >/dev/null || missing="$missing libnss3-tools"
command -v node >/dev/null || missing="$missing nodejs"
[ -x /usr/bin/python3 ] || missing="$missing python3"
ls /usr/lib/*/libseccomp.so.2 >/dev/null 2>&1 || missing="$missing libseccomp2"
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"

if [ -n "$missing" ] && [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ]; then
    echo "Installing:$missing"
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
    # The package starts a Caddy that is open to the network. The tests start their own.
    case "$missing" in
        *caddy*) [ ! -d /run/systemd/system ] || systemctl disable --now caddy ;;
    esac
fi
