"""Lines text up in columns for a terminal."""

from collections.abc import Sequence


def aligned(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """Align each column to the left ("<") or the right (">"), by its width in a terminal."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, alignment: str) -> str:
        padding = " " * (width - _width(cell))
        return cell + padding if alignment == "<" else padding + cell

    return "\n".join("  ".join(map(padded, row, widths, alignments)).rstrip() for row in rows)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import, and seldom needed.

    return cell_len(text)
