# An example regression gate. Label a pull request "benchmark", or start it from the Actions tab.
name: Benchmark comparison

on:
  pull_request:
    types: [labeled, synchronize]
  workflow_dispatch:
    inputs:
      base:
        description: The commit, tag or branch (as origin/NAME) to compare with
        default: origin/main
        required: true
      targets:
        description: Target names, separated by commas
        default: java
        required: true

permissions:
  contents: read

jobs:
  compare:
    if: github.event_name == 'workflow_dispatch' || contains(github.event.pull_request.labels.*.name, 'benchmark')
    runs-on: ubuntu-latest
    timeout-minutes: 90
    concurrency:
      group: bench-compare-${{ github.ref }}
      cancel-in-progress: true
    env:
      # A pull request is checked out as a merge commit, whose first parent is the base branch.
      BASE: ${{ inputs.base || 'HEAD^1' }}
      TARGETS: ${{ inputs.targets || 'java' }}
      OUT: results/comparison
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: grafana/setup-k6-action@v1
      - run: sudo apt-get update && sudo apt-get install --yes redis-server wrk
      - run: .ci/install-maven >>"$GITHUB_PATH"
      - run: make build
      # make would replace every failing exit status with 2. Here, 1 is a regression and 2 is an error.
      - run: bin/lab bench-compare
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('results/comparison/comparison.md') != '' }}
        run: cat "$OUT/comparison.md" >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: comparison
          path: results/comparison
