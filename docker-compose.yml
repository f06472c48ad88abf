# `docker compose up` starts the demo on http://127.0.0.1:8080. Settings pass through from the shell or .env.
# DEMO_PRODUCTS=0 and an empty UPSTREAM_URL start an empty shop instead.
name: storefront

x-database-url: &database-url DATABASE_URL=${DATABASE_URL:-postgres://storefront:${POSTGRES_PASSWORD:-storefront}@postgres:5432/storefront?sslmode=disable}

# Configuration shared by the Java API and its peers.
x-target: &target
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
    mock: { condition: service_healthy }
  cpus: ${SVC_CPUS:-2}
  mem_limit: ${SVC_MEM:-512m}
  memswap_limit: ${SVC_MEM:-512m}
  # Docker's default soft limit can be 1,024, and only some runtimes raise it.
  ulimits:
    nofile: { soft: 65536, hard: 65536 }
  stop_grace_period: 30s
  ports: ["127.0.0.1::8080"] # `docker compose port SERVICE 8080` prints the host port
  environment:
    - HOST=0.0.0.0
    - PORT=8080
    - *database-url
    - REDIS_URL=${REDIS_URL:-redis://redis:6379}
    - UPSTREAM_URL=${UPSTREAM_URL-http://mock:8080}
    # The mock's warehouse is the default only if UPSTREAM_URL is unset: any value, even empty, renames the second entry.
    - INVENTORY_URL=${INVENTORY_URL-}
    - ${UPSTREAM_URL+UNUSED_}INVENTORY_URL=${INVENTORY_URL-mock:9090}
    - SVC_CPUS=${SVC_CPUS:-2}
    - SVC_MEM=${SVC_MEM:-512m}
    - DB_POOL_SIZE=${DB_POOL_SIZE:-10}
    - ADMIN_TOKEN
    - CACHE_MIB
    - CORS_ORIGINS
    - CURRENCY
    - DEFAULT_REGION
    - DRAIN_SECONDS
    - EVENT_LOOPS
    - FAST_PATH
    - JAVA_OPTS
    - MAX_IN_FLIGHT
    - ORDER_HOLD
    - PRICES_INCLUDE_TAX
    - REDIS_CA_FILE
    - SAME_WORK
    - TAX_RATES
    - TIME_ZONE
    - TRUSTED_PROXIES
    - UNPAID_UNIT_LIMIT
    - WARM_UP_SECONDS

services:
  postgres:
    image: postgres:17 # existing volumes contain version 17 data, which another major version cannot read
    environment:
      POSTGRES_USER: storefront
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-storefront} # its port is not published
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    command: [postgres, -c, shared_preload_libraries=pg_stat_statements]
    shm_size: 256m
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's temporary server for first-time setup does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=storefront]
      interval: 10s
      start_period: 2m
      start_interval: 1s

  redis:
    image: redis:8.12
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 10s
      start_period: 1m
      start_interval: 1s

  migrate:
    build: { context: ., target: api }
    command: [migrate]
    environment:
      - *database-url
      # An external database gets demo rows only if DEMO_PRODUCTS is set: setting DATABASE_URL renames the second entry.
      - DEMO_PRODUCTS=${DEMO_PRODUCTS-}
      - ${DATABASE_URL:+UNUSED_}DEMO_PRODUCTS=${DEMO_PRODUCTS:-10000}
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  mock:
    build: { context: ., target: mock }
    environment: [*database-url, LATENCY_MS, JITTER_MS]
    depends_on:
      migrate: { condition: service_completed_successfully }

  api:
    <<: *target
    build: { context: ., target: api }
    ports: ["127.0.0.1:${PORT:-8080}:8080"]

  java-same-work:
    extends: api
    profiles: [java-same-work]
    ports: !override ["127.0.0.1::8080"]
    environment: [SAME_WORK=true]

  java-webflux:
    extends: api
    profiles: [java-webflux]
    ports: !override ["127.0.0.1::8080"]
    environment: [SAME_WORK=true, FAST_PATH=false]

  go:
    <<: *target
    profiles: [go]
    build: { context: ., dockerfile: loadtest/peers/go/Dockerfile }

  rust:
    <<: *target
    profiles: [rust]
    build: { context: ., dockerfile: loadtest/peers/rust/Dockerfile }

  python:
    <<: *target
    profiles: [python]
    build: { context: ., dockerfile: loadtest/peers/python/Dockerfile }

  typescript:
    <<: *target
    profiles: [typescript]
    build: { context: ., dockerfile: loadtest/peers/typescript/Dockerfile }

  spring-mvc:
    <<: *target
    profiles: [spring-mvc]
    build: { context: ., dockerfile: loadtest/peers/spring-mvc/Dockerfile }

  quarkus:
    <<: *target
    profiles: [quarkus]
    build: { context: ., dockerfile: loadtest/peers/quarkus/Dockerfile }

  cpp:
    <<: *target
    profiles: [cpp]
    build: { context: ., dockerfile: loadtest/peers/cpp/Dockerfile }

  go-httprouter:
    <<: *target
    profiles: [go-httprouter]
    build: { context: ., dockerfile: loadtest/peers/minimal-go/Dockerfile, target: go-httprouter }

  go-fasthttp:
    <<: *target
    profiles: [go-fasthttp]
    build: { context: ., dockerfile: loadtest/peers/minimal-go/Dockerfile, target: go-fasthttp }

  rust-actix:
    <<: *target
    profiles: [rust-actix]
    build: { context: ., dockerfile: loadtest/peers/minimal-rust/Dockerfile, target: rust-actix }

  rust-hyper:
    <<: *target
    profiles: [rust-hyper]
    build: { context: ., dockerfile: loadtest/peers/minimal-rust/Dockerfile, target: rust-hyper }

  k6:
    image: grafana/k6:2.4.0
    profiles: [tools]
    command: [run, /scripts/scenario.js]
    volumes: ["./loadtest/k6:/scripts:ro"]
    user: "0:0" # the image's own user cannot read a checkout created under a restrictive umask
    environment:
      K6_NO_USAGE_REPORT: "true"
      BASE_URL: ${BASE_URL:-http://api:8080}
      SCENARIO:
      PROFILE:
      RATE:
      VUS:
      DURATION:
      SEED:
      SKEW:
      DEMO_PRODUCTS:
    depends_on:
      api: { condition: service_healthy }

  parity:
    build: { context: ., target: lab }
    profiles: [tools]
    command: [parity]
    environment:
      URL: ${URL:-http://api:8080}
      SEED:
      DEMO_PRODUCTS:
    depends_on:
      api: { condition: service_healthy }

volumes:
  postgres:
