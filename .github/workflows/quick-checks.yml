name: Quick checks
on: [push, pull_request]
permissions:
  contents: read

jobs:
  quick-checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Install the toolchain of rust-toolchain.toml
        run: rustup toolchain install
      - run: scripts/quick-checks
