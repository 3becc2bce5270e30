# Checks every pull request, and publishes the default branch to GitHub Pages.
# In the repository's settings, set Pages > Source to "GitHub Actions".
#
# The site leaves out secrets, but a public repository and its logs show every file's source.
name: Bestiary

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

env:
  # SET THIS: the address of the git repository that bestiary is installed from.
  BESTIARY_SOURCE: ""

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Find bestiary's latest commit
        id: source
        run: |
          if [ -z "$BESTIARY_SOURCE" ]; then
            echo "::error::Set BESTIARY_SOURCE in .github/workflows/bestiary.yml"
            exit 1
          fi
          commit=$(git ls-remote --exit-code "$BESTIARY_SOURCE" HEAD)
          echo "commit=${commit%%[[:space:]]*}" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/bestiary
          key: bestiary-${{ runner.os }}-${{ steps.source.outputs.commit }}
      - name: Install bestiary
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          COMMIT: ${{ steps.source.outputs.commit }}
        run: cargo install --locked --git "$BESTIARY_SOURCE" --rev "$COMMIT" bestiary-cli

      - run: bestiary check --format github
      - name: Summarize the changed stat blocks
        if: github.event_name == 'pull_request'
        # A pull request that fixes errors has nothing legal to be compared with.
        continue-on-error: true
        run: |
          bestiary diff HEAD~1 --format markdown > "$RUNNER_TEMP/changes.md"
          cat "$RUNNER_TEMP/changes.md" >> "$GITHUB_STEP_SUMMARY"
      - run: bestiary build --format html
      - uses: actions/upload-pages-artifact@v4
        if: github.event_name != 'pull_request'
        with:
          path: dist/html

  publish:
    needs: check
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deployment
