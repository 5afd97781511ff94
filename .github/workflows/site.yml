# Publishes the course. To switch it on in your copy: Settings, Pages, Source: GitHub Actions.
# Then push, or press "Run workflow" under Actions.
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
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python start.py site _site
      - uses: actions/upload-pages-artifact@v4
      - id: deployment
        uses: actions/deploy-pages@v4
