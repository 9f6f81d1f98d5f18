name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      PYTHON: python${{ matrix.python }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.13", "3.14"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # A learner who installs with pip gets the newest releases, not the lock.
      - name: Move to the newest releases (weekly)
        if: github.event_name == 'schedule'
        run: make lock UPGRADE=1
      - run: make test
      # The runner's image comes with the Chromium that the browser tests need.
      - if: matrix.python == '3.14'
        run: make test-full
