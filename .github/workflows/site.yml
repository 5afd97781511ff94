# Publishes the course. To switch it on in your copy: in a fork, first enable workflows on the Actions tab.
# Choose Settings, Pages, Source: GitHub Actions. Then push, or press "Run workflow" under Actions.
name: Site
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  publish:
    if: github.event.repository.has_pages && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14" # that of Pyodide, so that the site can carry bytecode
      - run: python start.py site _site
      - uses: actions/upload-pages-artifact@v5
      - id: deployment
        uses: actions/deploy-pages@v5
