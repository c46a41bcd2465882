project:
  type: hwlib # a book, with the theme, filters and templates of _extensions/hwlib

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
    - part: Guides # on the site only; each shows the file of its name in docs/
      chapters:
        - guides/students.qmd
        - guides/instructors.qmd
        - guides/marking.qmd
        - guides/chapters.qmd
        - guides/data.qmd
        - guides/errors.qmd

lang: en-GB
bibliography: references.bib
