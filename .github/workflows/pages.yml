# Publishes the site to GitHub Pages, with current data. In the repository's settings, set Pages' source to "GitHub Actions".
# To publish a file in the repository instead, set the repository's variable RECTREE_DATA to its path.
name: Pages

on:
  push:
    branches: [main]
  schedule:
    - cron: "23 4 3 * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    env:
      RECTREE_DATA: ${{ vars.RECTREE_DATA }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - uses: actions/cache@v6
        with:
          path: |
            .tools
            target/web
            target/release
          key: build-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/toolchain.ts') }}
      # A cache cannot be changed, so each run saves a new one and starts from the latest.
      - uses: actions/cache@v6
        if: env.RECTREE_DATA == ''
        with:
          path: .data
          key: data-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: data-
      # Without a new file or an earlier one the job fails, and the published site stays as it is.
      - run: npm run data -- --contact "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" || test -f .data/films.rtree
        if: env.RECTREE_DATA == ''
      - run: npm run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
