# Web, workers, Redis and PostgreSQL. Put POSTGRES_PASSWORD in .env: see docs/running.md.
name: doublesix

x-doublesix: &doublesix
  build: . # With no image name, each service gets its own and none is pulled.
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://doublesix:${POSTGRES_PASSWORD:?put it in .env}@postgres/doublesix
    REDIS_URL: redis://redis:6379/0
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *doublesix
    command: [serve, --host, 0.0.0.0, --workers, "0"]
    ports: ["${DOUBLESIX_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: ["web:/data"] # Only the secret key.

  worker:
    <<: *doublesix
    command: [worker]
    healthcheck: { disable: true } # The image's own asks the web server.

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
  postgres:
