"""A file's bytes as text."""

import re

import chardet

from hwlib.wording import quote

# Given more legacy encodings to choose from, chardet takes one Western roster in twenty for
# MacRoman, and Greek for Russian. So those are refused, not guessed at.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")

# Almost any bytes pass for Windows-1252, but other encodings make words that no one would type.
_GARBLED = re.compile(
    r"""
    # a capital among small letters: JosŽ, MŸller, OÕBrien; but not the Irish MacÉinrí or hÉalaí
      [a-zß-öø-ÿ](?<!Mc)(?<!Mac)(?<!\b[hnt])[À-ÖØ-ÞŠŒŽŸ] | \b[A-Z](?:[À-ÖØ-ÞŠŒŽŸ][a-z]|Õ[A-Z][a-z])
    # a sign in place of a letter: S‡nchez, £ukasz, Micha³, JosÃ©
    | [^\W\d][‚„“†‡‰‹›•¡-©¬³¹¼¾¿][a-zà-ÿ] | [‡£¥¦¬¹¼¾][a-z]{3}
    | [A-Z][a-z]{2,}[‚‡¦§¬³¿] | [ƒˆ˜¨¯¸]\S | \S[ƒˆ˜¨¯¸] | Ã[¡-¿]
    # the Mac's í, ñ, ó, ë, ö, ú and °: Garc’a, Mu–oz, L—pez, Zo‘, Bjšrn, Raœl, ¡C
    | \b[A-Z][a-z]*(?:[cfmnrt]’(?!(?:s|t|d|ll|re|ve)\b)[a-z] | ’az\b | —[a-z]{1,3}\b
                    | [aeiou]–[aeiou][a-z]{0,2}\b | o‘(?!o) | œ(?![uib]))
    | (?i:[b-df-hj-np-tv-z]š[b-df-hj-np-tv-z]) | ¡[CF]\b
    # another alphabet: ÀîÃ÷, Êèì
    | ([^\0-\xa0])(?!\1)[^\0-\xa0]{3} | \b[À-ÖØ-öø-ÿ]{2,}\b
    """,
    re.VERBOSE,
)


def decode(content: bytes, name: str) -> str:
    """Text in Unicode or Windows-1252. Raises `ValueError` for what seems to be neither."""
    found = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False
    )
    fault = f"{name} is not text in UTF-8, UTF-16 or Western European Windows encoding"
    remedy = "Save it as CSV UTF-8 or .xlsx."
    try:
        text = content.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise ValueError(f"{fault}. {remedy}") from error
    if found["encoding"] == "cp1252":
        accented = (word for word in dict.fromkeys(re.split(r"[\s,;]", text)) if not word.isascii())
        if garbled := next(filter(_GARBLED.search, accented), None):
            raise ValueError(f"{fault}: it would be read as {quote(garbled)}. {remedy}")
    return text
