"""Reading what was once accepted. It is not judged again: only what cannot be used at all is turned away."""

import unicodedata

#: No release's limit will be this many times today's, so what lies beyond is damage.
LEEWAY = 10


def usable_text(value: object, limit: int) -> bool:
    """Whether it can be stored, printed and put in a spreadsheet. `limit` is today's, for typed text."""
    return (
        isinstance(value, str)
        and len(value) <= LEEWAY * limit
        and not any(
            unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in value
        )
    )
