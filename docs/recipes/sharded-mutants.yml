# Tries the mutants that whelk.toml names on four machines, and merges their reports.
# The repository variable WHELK_IMAGE names an image of yours with whelk and your tests' tools.
name: Mutants

on: [pull_request]

permissions:
  contents: read

jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-latest
    container: ${{ vars.WHELK_IMAGE }}
    env:
      K: ${{ matrix.shard }}
      N: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      - name: Try a share, and leave its findings to the merge
        run: |
          GITHUB_ACTIONS='' whelk mutate --shard "$K/$N" --json "shard-$K.json" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  merge:
    needs: shard
    runs-on: ubuntu-latest
    container: ${{ vars.WHELK_IMAGE }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: whelk merge --html mutants.html shard-*.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: mutants
          path: mutants.html
