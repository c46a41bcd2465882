title: hwlib
version: 0.2.0
quarto-required: ">=1.9.0"

# A report gets all this from `project: {type: hwlib}`, and may override it in its _quarto.yml.
contributes:
  project:
    project:
      type: book
      output-dir: _site
      execute-dir: project
      # From the report's folder: Quarto would make our own path absolute, and split it at a space.
      pre-render: _extensions/hwlib/copy_katex.py
      resources:
        - assets/katex/

    # Else a line that starts "@eq-name." would open a numbered list. latex.lua expands macros.
    from: markdown-example_lists-latex_macros
    link-citations: true
    number-depth: 1
    callout-icon: false
    notebook-links: false
    notebook-view: false

    execute:
      freeze: false # Quarto's freeze would miss a change to hwlib or to the data
      daemon: false
      warning: false # hwlib shows warnings at the terminal

    filters: # `at` names a point in Quarto's own filters; those at one point run in this order
      - { path: filters/record_source.lua, at: pre-ast }
      - { path: filters/arithmetic.lua, at: pre-ast }
      - { path: filters/latex.lua, at: pre-ast }
      - { path: filters/links.lua, at: pre-ast }
      - { path: filters/html.lua, at: pre-ast }
      - { path: filters/panels.lua, at: pre-ast }
      - { path: filters/downloads.lua, at: pre-ast }
      - { path: filters/gallery.lua, at: pre-ast }
      - { path: filters/scripts.lua, at: pre-ast }
      - { path: filters/guide.lua, at: post-quarto } # past the shortcodes, which a guide only quotes
      - { path: filters/record_text.lua, at: pre-ast }
      - { path: filters/tables.lua, at: post-quarto }
      - { path: filters/formulas.lua, at: post-quarto }
      - { path: filters/parts.lua, at: post-quarto }
      - { path: filters/check_result.lua, at: post-finalize }

    format:
      html:
        theme:
          light:
            - cosmo
            - theme/theme.scss
            - theme/panels.scss
            - theme/formulas.scss
            - theme/figures.scss
            - theme/navigation.scss
            - theme/home.scss
            - theme/media.scss
            - practice/practice.scss
          dark:
            - cosmo
            - theme/theme.scss
            - theme/panels.scss
            - theme/formulas.scss
            - theme/figures.scss
            - theme/navigation.scss
            - theme/home.scss
            - theme/media.scss
            - practice/practice.scss
            - theme/dark.scss
        respect-user-color-scheme: true
        syntax-highlighting: a11y
        html-math-method: { method: katex, url: /assets/katex/ }
        toc: true
        toc-depth: 2
        toc-title: On this page
        include-in-header: theme/head.html
      typst:
        from: markdown-example_lists-latex_macros-native_divs # html.lua reads a <div> as a browser does
        papersize: a4
        citeproc: true
        eol: lf # the same bytes on every system
        syntax-highlighting: idiomatic
        font-paths: typst # any folder will do; with none, Typst warns about Font Awesome
        template-partials:
          - typst/cover.typ
          - typst/fitting.typ
          - typst/formulas.typ
          - typst/numbering.typ
          - typst/page.typ
          - typst/typst-template.typ
          - typst/typst-show.typ
