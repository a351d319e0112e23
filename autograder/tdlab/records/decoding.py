"""Bytes into text."""

# An open guess reads a short Western file as Polish or Korean, so the choice is kept small.
# Of two that fit equally well, the first is taken. Any bytes fit the last.
_ENCODINGS = ["utf_8", "utf_16_le", "utf_16_be", "cp1252", "cp1251", "cp932", "gb18030", "latin_1"]
BOM = "\ufeff"


def decode(content: bytes) -> tuple[str, str]:
    """The text, with its BOM if it has one, and the encoding that gives the bytes back."""
    try:
        return content.decode("utf-8"), "utf-8"
    except UnicodeDecodeError:
        # Imported here since it would add a tenth to the time of `tdlab check`.
        from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf"))
    encoding = min(matches, key=lambda each: (each.chaos, _ENCODINGS.index(each.encoding))).encoding
    return content.decode(encoding), encoding


def to_text(content: bytes) -> str:
    """Text with no BOM, and with `\\n` at the end of each line."""
    return unix_lines(decode(content)[0].removeprefix(BOM))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
