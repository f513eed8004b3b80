# Only Postgres, Temporal and its UI, for `checkweigh start` on this host. See docs/tasks/deploying.md.
name: checkweigh

x-password: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example to the output of openssl rand -hex 24}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: ["postgres", "-c", "max_connections=200"]
    environment:
      POSTGRES_USER: checkweigh
      POSTGRES_PASSWORD: *password
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "checkweigh"]
      interval: 2s
      retries: 30

  temporal:
    image: temporalio/auto-setup:1.29.1
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: checkweigh
      POSTGRES_PWD: *password
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_VERSION_CHECK_DISABLED: "1"
    ports: ["127.0.0.1:7233:7233"]
    healthcheck:
      test: ["CMD", "temporal", "operator", "namespace", "describe", "--namespace", "default"]
      interval: 2s
      retries: 60

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NOTIFY_ON_NEW_VERSION: "false"
    ports: ["127.0.0.1:8233:8080"]

volumes:
  postgres:
