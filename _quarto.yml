project:
  type: book
  output-dir: _site
  execute-dir: project
  pre-render: _extensions/hwlib/copy_katex.py
  resources:
    - assets/katex/

book:
  title: Worked Solutions
  subtitle: Computational statistics and machine learning, derived and executed
  output-file: hwlib
  search: true
  page-navigation: true
  chapters:
    - index.qmd
    - prerequisites.qmd
    - part: Programming with statistics
      assignment: programming
      chapters:
        - problems/monte-carlo-area.qmd
        - problems/satellite-navigation.qmd
        - problems/cauchit-titanic.qmd
        - problems/xor-network.qmd
    - part: Inference and optimisation
      assignment: inference
      chapters:
        - problems/logistic-newton.qmd
        - problems/forest-types.qmd
        - problems/descent-methods.qmd
        - problems/condition-number.qmd
        - problems/softmax-family.qmd
    - part: Classifying spirals
      assignment: spirals
      chapters:
        - problems/spiral-network.qmd
    - reference.qmd
    - references.qmd

from: markdown-example_lists # else a line that starts "@eq-name." opens a numbered list
lang: en-GB
bibliography: references.bib
link-citations: true
number-depth: 1
callout-icon: false
notebook-links: false
notebook-view: false

execute:
  freeze: false # Quarto's freeze would miss a change to hwlib or to the data
  daemon: false
  warning: false # hwlib shows warnings at the terminal

filters:
  - { path: _extensions/hwlib/filters/links.lua, at: pre-ast }
  - { path: _extensions/hwlib/filters/panels.lua, at: pre-ast }
  - { path: _extensions/hwlib/filters/downloads.lua, at: pre-ast }
  - { path: _extensions/hwlib/filters/gallery.lua, at: pre-ast }
  - { path: _extensions/hwlib/filters/formulas.lua, at: pre-ast }
  - { path: _extensions/hwlib/filters/parts.lua, at: post-quarto }

format:
  html:
    theme:
      light: [cosmo, _extensions/hwlib/theme/theme.scss, _extensions/hwlib/theme/gallery.scss]
      dark: [cosmo, _extensions/hwlib/theme/theme.scss, _extensions/hwlib/theme/gallery.scss, _extensions/hwlib/theme/dark.scss]
    respect-user-color-scheme: true
    syntax-highlighting: a11y
    html-math-method: { method: katex, url: /assets/katex/ }
    toc: true
    toc-depth: 2
    toc-title: On this page
    include-in-header: _extensions/hwlib/theme/head.html
  typst:
    papersize: a4
    citeproc: true
    syntax-highlighting: idiomatic
    font-paths: _extensions/hwlib/typst
    template-partials:
      - _extensions/hwlib/typst/numbering.typ
      - _extensions/hwlib/typst/page.typ
      - _extensions/hwlib/typst/typst-template.typ
      - _extensions/hwlib/typst/typst-show.typ
