# Web, workers, Redis and PostgreSQL. Put POSTGRES_PASSWORD in .env, and for HTTPS through Caddy
# DOUBLESIX_DOMAIN too: see docs/running.md.
name: doublesix

x-doublesix: &doublesix
  build: . # With no image name, each service gets its own and none is pulled.
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://doublesix:${POSTGRES_PASSWORD:?put it in .env}@postgres/doublesix
    REDIS_URL: redis://redis:6379/0
    DOUBLESIX_URL: ${DOUBLESIX_URL:-${DOUBLESIX_DOMAIN:+https://${DOUBLESIX_DOMAIN}}}

services:
  web:
    <<: *doublesix
    command: [serve, --host, 0.0.0.0, --workers, "0"]
    # With a domain this port stays on loopback, since the site believes the proxy's headers.
    ports:
      - ${DOUBLESIX_DOMAIN:+${DOUBLESIX_PUBLISH:+127.0.0.1:}}${DOUBLESIX_PUBLISH:-127.0.0.1:8000}:8000
    stop_grace_period: 2m # It makes a last backup as it stops.
    volumes: ["web:/data"] # The backups, the secret key and the owner's preferences.
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker:
    <<: *doublesix
    command: [worker]
    healthcheck: { disable: true } # The image's own asks the web server.
    # Whichever starts first migrates, and keeps the backup that it makes before. That must be web.
    depends_on:
      web: { condition: service_healthy }

  caddy:
    image: caddy:2.11-alpine
    deploy:
      replicas: 0${DOUBLESIX_DOMAIN:+1} # One with a domain, and otherwise none.
    restart: unless-stopped
    environment:
      DOUBLESIX_DOMAIN: ${DOUBLESIX_DOMAIN:-}
    # IPv4 alone: Docker would pass on all IPv6 visitors under one address of its own.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"] # The second has the certificates.
    logging: { driver: local } # Unlike the default, it drops old lines.

  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""] # What it loses is sent again.
    restart: unless-stopped
    healthcheck: { test: [CMD, redis-cli, ping], interval: 5s }

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: doublesix
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1, -U, doublesix], interval: 5s }

volumes:
  web:
  caddy:
  postgres:
