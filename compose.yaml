# PostgreSQL, Redis, a web process and two workers. See docs/hosting.md.
name: throwdown

x-throwdown: &throwdown
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://throwdown:${POSTGRES_PASSWORD}@database/throwdown
    REDIS_URL: redis://redis:6379/0
    THROWDOWN_URL: ${THROWDOWN_URL:-http://localhost:8000}
    # The port is published on loopback alone, so only the host's own proxy reaches it.
    THROWDOWN_PROXY: "*"
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  volumes:
    - home:/data
  depends_on:
    database:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *throwdown
    command: [web, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *throwdown
    command: [worker]
    deploy:
      replicas: 2

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: throwdown
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD=letters-and-digits in a file named .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, throwdown]
      interval: 2s
      retries: 30

  # Nothing in Redis needs to survive a restart.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  home:
  database:
