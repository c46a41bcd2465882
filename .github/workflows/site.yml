name: Site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site-${{ github.ref }}
  # A deployment that has begun is left to finish.
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Make sure that the browser tests will not skip
        run: command -v chromium || command -v google-chrome
      - run: make lint
      - run: make test

  student:
    name: A student's steps on ${{ matrix.system }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    env:
      HWLIB_CACHE: ${{ github.workspace }}/Ann Lee/cache
    steps:
      - uses: actions/checkout@v4
        with:
          path: source
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install, with no compiler
        run: 'python -m pip install --only-binary ":all:" ./source'
      - run: hwlib init "Ann Lee/my report" --blank programming
      - run: hwlib submit programming --author "Ann Łee"
        working-directory: Ann Lee/my report
      - run: hwlib build
        working-directory: Ann Lee/my report
      - name: The PDF names its author, and the zip holds it
        working-directory: Ann Lee/my report
        shell: python
        run: |
          import zipfile
          import pypdf

          text = pypdf.PdfReader("programming.pdf").pages[0].extract_text()
          assert "Ann \u0141ee" in text, ascii(text)
          assert "programming.pdf" in zipfile.ZipFile("programming.zip").namelist()

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install
        run: make .venv/.ready
      - name: Build, and fail rather than publish stand-in data
        run: .venv/bin/hwlib build --exact-data
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: [test, build]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
