"""Formulas as LaTeX and Jupyter let one delimit them, rewritten as Pandoc requires."""

import re
from collections.abc import Callable

_IN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).)"
_PIECE = re.compile(
    rf"""(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)
    | \\begin\{{(?P<environment>[\w*]+)\}}.*?\\end\{{(?P=environment)\}}
    | \$\$(?P<display>.+?)\$\$
    | \$(?![\s$])(?:\\.|(?!\n[ \t]*\n)[^$\\])+(?<!\s)\$(?!\d)
    | (?<!\d)\$(?P<spaced>(?:\\.|[^$\\\n`])+)\$(?![\d$])
    | (?P<price>\$)(?=\d(?:[^$\n]|\$\d)*\n\ *(?:\$|\\[\[(]))
    | \\\((?P<round>{_IN_PARAGRAPH}+?)\\\)
    | \\\[(?P<square>{_IN_PARAGRAPH}+?)\\\]
    | (?P<tie>~)(?=\\(?:eqref|ref|cite))
    | \\.""",
    re.VERBOSE | re.DOTALL,
)
_SIGN_OF_A_FORMULA = re.compile(r"\\[a-zA-Z]|[=^_+<>]")


def with_dollars(markdown: str, was_typed: Callable[[int], bool] = lambda offset: True) -> str:
    r"""`markdown` with `\(x\)`, `\[x\]` and `$ x $` between plain dollars.

    `was_typed` tells a bracket that the author typed from one that escapes a user's text.
    """

    def rewritten(piece: re.Match[str]) -> str:
        if formula := piece["display"]:
            # A blank line ends a formula for Pandoc. Between paragraphs it means a missing $$.
            if "\\begin{" in formula or not re.search(r"\n\s*\n", formula.strip()):
                return re.sub(r"\n\s*\n", "\n", piece[0])
        elif formula := piece["spaced"]:
            is_price = re.match(r"\d[\d.,]*\s+[a-zA-Z]{2}", formula)
            is_one_letter = re.fullmatch(r" +[a-zA-Z] +", formula)
            if is_one_letter or (_SIGN_OF_A_FORMULA.search(formula) and not is_price):
                return f"${formula.strip()}$"
        elif piece["tie"]:
            return "\u00a0"
        elif piece["price"]:  # Pandoc would close it with the dollar that opens the next line
            return "\\$"
        elif (formula := piece["round"]) and was_typed(piece.start()):
            return f"${formula.strip()}$" + "\u2060" * markdown[piece.end() :][:1].isdigit()
        elif (formula := piece["square"]) and was_typed(piece.start()):
            is_formula = _SIGN_OF_A_FORMULA.search(formula) or formula[0].isspace()
            return f"$${formula}$$" if is_formula else piece[0]
        return piece[0]

    return _PIECE.sub(rewritten, markdown)


def outside_formulas(markdown: str) -> str:
    """`markdown` with its formulas and code blanked out, line for line."""

    def blanked(piece: re.Match[str]) -> str:
        is_text = len(piece[0]) <= 2 or piece["environment"]
        return piece[0] if is_text else "\0" + "\n" * piece[0].count("\n")

    return _PIECE.sub(blanked, markdown)
