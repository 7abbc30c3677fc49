name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        script: [test, lint, sanitize, check-install]
    runs-on: ubuntu-latest
    timeout-minutes: 25
    container:
      image: debian:12
      # bubblewrap and the tests of full disks make namespaces.
      options: --privileged --init
    env:
      SCRIPT: ${{ matrix.script }}
    steps:
      # Without git, the checkout would be a plain archive.
      - run: apt-get update && apt-get install --yes ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: '"scripts/$SCRIPT"'
