name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The runner has a Docker engine, so the tests use Testcontainers.
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - &setup-java
        uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: .ci/install-maven >>"$GITHUB_PATH"
      - run: mvn --batch-mode --no-transfer-progress verify

  # Builds every target's image, and checks each on its own workloads.
  parity:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - *setup-java
      - run: .ci/install-maven >>"$GITHUB_PATH"
      - run: make parity MODE=compose

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      ADMIN_TOKEN: only-for-this-job
    steps:
      - uses: actions/checkout@v7
      - name: Start the demo
        run: |
          docker compose up --detach --build --wait api
          curl --fail-with-body http://127.0.0.1:8080/products/1
      - name: Parity and a short load
        run: |
          docker compose run --rm parity
          RATE=50 DURATION=10s docker compose run --rm k6
      - name: A shop keeps its data across a restart
        env:
          DEMO_PRODUCTS: "0"
          UPSTREAM_URL: ""
        run: |
          docker compose --profile '*' down --volumes
          docker compose up --detach --wait api
          curl --fail-with-body -H "Authorization: Bearer $ADMIN_TOKEN" http://127.0.0.1:8080/admin/products \
            -d '{"sku":"MUG-1","name":"Blue mug","price_cents":900}'
          docker compose down
          docker compose up --detach --wait api
          curl --fail-with-body 'http://127.0.0.1:8080/search?q=mug' | grep MUG-1
      - *setup-java
      - run: .ci/install-maven >>"$GITHUB_PATH"
      # The runner has no k6, so this step also tests the k6 image. An invalid run does not fail the benchmark, hence the check.
      - name: A very short benchmark in containers
        run: |
          make bench MODE=compose TARGETS=java-same-work,go REPEATS=1 WARMUP=3s RATE=50 DURATION=5s OUT=results/ci
          cat results/ci/report.md
          test "$(grep -c '^[a-z-]*,mixed,constant,50,1,true,' results/ci/results.csv)" = 2
          jq --exit-status --slurp 'all(.measured.cpu.target.used > 0 and .life.idle.resident > 0
            and (.target.version | startswith("image sha256:")))' results/ci/runs/*.json
      - if: failure()
        run: docker compose --profile '*' logs
