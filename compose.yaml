# Smena with PostgreSQL and Redis: `docker compose up`. See docs/deploying.md.
name: smena

services:
  smena:
    build: .
    command: [serve, --workers, "${SMENA_WORKERS:-2}"]
    environment:
      SMENA_DATABASE_URL: postgresql://smena@postgres/smena
      PGPASSFILE: /secrets/pgpass
      SMENA_REDIS_URL: redis://redis/0
      SMENA_PUBLIC_URL: ${SMENA_PUBLIC_URL:-}
      SMENA_TIMEZONE: ${SMENA_TIMEZONE:-}
      SMENA_LANGUAGE: ${SMENA_LANGUAGE:-}
      SMENA_TRUSTED_PROXIES: ${SMENA_TRUSTED_PROXIES:-}
    ports: ["${SMENA_PORT:-8000}:8000"]
    volumes: [data:/data, secrets:/secrets:ro]
    networks: [default, storage]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    init: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped
    logging: &rotated
      driver: local

  # Makes up the database's password on the first start, and exits.
  password:
    build: .
    entrypoint:
      - sh
      - -ec
      - |
        cd /secrets
        if [ ! -s password ]; then
          python -c 'import secrets; print(secrets.token_hex(32))' > password.part
          mv password.part password
        fi
        umask 077
        echo "*:*:*:smena:$$(cat password)" > pgpass
    volumes: [secrets:/secrets]
    network_mode: none
    healthcheck: {disable: true}

  postgres:
    image: postgres:15-bookworm
    user: postgres
    # By default its log would quote a failed statement and its row, with any code or token in them.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: smena
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes: [postgres:/var/lib/postgresql/data, secrets:/secrets:ro]
    networks: [storage]
    depends_on:
      password: {condition: service_completed_successfully}
    healthcheck:
      # Over TCP, since the server that sets up a new database listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, smena]
      interval: 3s
      start_period: 60s
    restart: unless-stopped
    logging: *rotated

  redis:
    image: redis:7-bookworm
    user: redis
    volumes: [redis:/data]
    networks: [storage]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      start_period: 30s
    restart: unless-stopped
    logging: *rotated

networks:
  # PostgreSQL and Redis publish no port and have no way out.
  storage: {internal: true}

volumes:
  data:
  postgres:
  redis:
  secrets:
