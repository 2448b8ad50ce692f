"""Putting a user's plain text into Markdown, so that it stays as it was written."""

import re
import textwrap

SHORT_LINE = 60  # a line that ends before this many letters was ended on purpose


def escaped(text: str) -> str:
    """One line in which no sign has a meaning."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


def markdown_of_docstring(text: str) -> str:
    """Only `code` and **bold** are markup. Wrapped prose flows; short lines, list items and samples stay lines."""
    return "\n\n".join(_paragraph(part) for part in re.split(r"\n\s*\n", text.strip("\n")))


def _paragraph(text: str) -> str:
    lines = [line for line in text.split("\n") if not line.strip().startswith("```")]
    if text.startswith((" ", "\t", "```")):
        return textwrap.indent(textwrap.dedent("\n".join(lines)), "    ")
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        flows = len(line) >= SHORT_LINE and not re.match(r"\s|[-*?!<>] |\d+[.)] ", following)
        parts.append(line.strip() + (" " if flows else "\n"))
    return "  \n".join(map(_line, "".join(parts).strip().split("\n")))


def _line(text: str) -> str:
    pieces = re.split(r"(`[^`]+`|(?<!\S)\*\*\w[^*]*(?<=\S)\*\*(?!\w))", text)
    return "".join(
        piece if index % 2 else re.sub(r"\S+", lambda word: escaped(word[0]), piece)
        for index, piece in enumerate(pieces)
    )
