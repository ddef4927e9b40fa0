name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # .ci/run installs Debian's packages, as root
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make release
      - name: Check that no board's image was left out
        run: test "$(find dist -name '*.uf2' | wc -l)" = "$(find firmware/boards -name '*.toml' | wc -l)"
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        # The release exists already if it was made on GitHub's page, or if this job is run again.
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "Download all the files into one folder, and open index.html."
          fi
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
