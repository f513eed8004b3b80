# All of Checkweigh in containers. Settings and secrets go in .env. See docs/tasks/deploying.md.
name: checkweigh

include: [docker-compose.services.yml]

x-checkweigh: &checkweigh
  build: .
  init: true
  cap_drop: [ALL]
  env_file: [{ path: .env, required: false }]
  environment:
    DATABASE_URL: postgresql://checkweigh:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example to the output of openssl rand -hex 24}@postgres:5432/checkweigh
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_UI_URL: http://127.0.0.1:8233
    CHECKWEIGH_URL: ${CHECKWEIGH_URL:-http://127.0.0.1:4680}
    CHECKWEIGH_SECRET: ${CHECKWEIGH_SECRET:?Set CHECKWEIGH_SECRET, for example to the output of openssl rand -hex 32}
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  migrate:
    <<: *checkweigh
    command: [checkweigh, migrate, --json]
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *checkweigh
    restart: unless-stopped
    command: [checkweigh, web, --host, 0.0.0.0, --port, "4680"]
    depends_on:
      migrate: { condition: service_completed_successfully }
    ports: ["127.0.0.1:4680:4680"]
    volumes: ["web:/data"]
    healthcheck:
      test:
        [
          CMD,
          node,
          -e,
          "fetch('http://127.0.0.1:4680/api/health?only=connections').then((r) => process.exit(r.ok ? 0 : 1))",
        ]
      interval: 10s
      start_period: 60s

  worker:
    <<: *checkweigh
    restart: unless-stopped
    command: [checkweigh, worker, --health-port, "4681"]
    deploy:
      replicas: ${WORKERS:-2}
    depends_on:
      migrate: { condition: service_completed_successfully }
      temporal: { condition: service_healthy }
    # The agents' sandbox makes namespaces and mounts /proc, which Docker's default profiles deny.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    # It has no name, so each replica gets its own.
    volumes: [/data]
    stop_grace_period: 15s
    healthcheck:
      test:
        [
          CMD,
          node,
          -e,
          "fetch('http://127.0.0.1:4681/health?only=connections').then((r) => process.exit(r.ok ? 0 : 1))",
        ]
      interval: 10s
      start_period: 60s

volumes:
  web:
