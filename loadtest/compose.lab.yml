# Overrides docker-compose.yml for the temporary stack of `make parity` and `make bench`.
# The lab reads call counts from these servers, so their ports are published.
services:
  postgres:
    ports: ["127.0.0.1:${LAB_POSTGRES_PORT:-}:5432"]
  redis:
    ports: ["127.0.0.1:${LAB_REDIS_PORT:-}:6379"]
  mock:
    ports: ["127.0.0.1:${LAB_MOCK_PORT:-}:8080"]
  # The image's health check runs inside the container, so its CPU time would count only against Java. The lab polls /ready itself.
  api:
    healthcheck: { disable: true }
  java-webflux:
    healthcheck: { disable: true }
  java-same-work:
    healthcheck: { disable: true }
