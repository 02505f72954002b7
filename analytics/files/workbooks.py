"""Opens xlsx, xls and ods files in a separate process.

Calamine lays a sheet out in full before anyone can ask its size, and aborts the process when
memory runs out: two cells far apart are enough. So this module runs itself as a child,
with limits on memory and time, and takes the cells back as JSON.
"""

import contextlib
import io
import json
import re
import subprocess
import sys
import zipfile
from datetime import timedelta
from pathlib import Path

from analytics.files.error_cells import Cell, unseen_cells
from analytics.files.model import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
    ResultsFileError,
    Sheet,
    quoted,
)
from analytics.translation import _

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MIN_MEMORY, _MAX_MEMORY = 400_000_000, 2_000_000_000
_MAX_SECONDS = 120
_OUT_OF_ROOM = re.compile(rb"MemoryError|memory allocation|limit exceeded")
_DAMAGED, _UNOPENED, _TOO_LARGE = "damaged", "unopened", "too large"


def is_workbook(data: bytes) -> bool:
    """Recognise a workbook by its content, since a file's suffix is often wrong."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> tuple[list[Sheet], list[str]]:
    """Return the visible sheets, and a note for each hidden one."""
    size = _unpacked_size(data) if data.startswith(_ZIP) else len(data)
    if size > MAX_UNPACKED_BYTES:
        raise ResultsFileError(
            _(
                "The workbook is too large: it unpacks to more than the limit of {limit} MB.",
                limit=MAX_UNPACKED_BYTES // 10**6,
            )
        )
    # In proportion, so that a small file that claims a huge range runs out at once.
    memory = min(_MIN_MEMORY + 20 * size, _MAX_MEMORY)
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__, str(memory)],
            input=data,
            capture_output=True,
            timeout=_MAX_SECONDS,
            cwd=Path(__file__).parents[2],  # Never import from the folder that the user is in.
        )
    except subprocess.TimeoutExpired:
        raise ResultsFileError(
            _("The workbook took over {limit} s to open.", limit=_MAX_SECONDS)
        ) from None
    if child.returncode:
        too_large = child.returncode < 0 or _OUT_OF_ROOM.search(child.stderr)
        raise _refusal(_TOO_LARGE if too_large else _DAMAGED)
    answer = json.loads(child.stdout)
    if isinstance(answer, str):
        raise _refusal(answer)
    hidden = [quoted(name) for name, rows in answer if rows is None]
    notes = [_("Sheet {name} is hidden, and was not read.", name=name) for name in hidden]
    return [Sheet(name, rows) for name, rows in answer if rows], notes


def _refusal(why: str) -> ResultsFileError:
    """Build the error in the parent process, since the child cannot translate it."""
    causes = {
        _DAMAGED: _("The file is damaged, or is not an xlsx, xls or ods workbook."),
        _UNOPENED: _(
            "The file is damaged, or is not an xlsx, xls or ods workbook. Or it has a "
            "password, or is past the limit on cells."
        ),
        _TOO_LARGE: _(
            "The workbook is past the limit of {rows:,} rows, {cells:,} cells or {sheets} "
            "sheets. Look for a stray cell far below or beside the results.",
            rows=MAX_ROWS,
            cells=MAX_CELLS,
            sheets=MAX_SHEETS,
        ),
    }
    return ResultsFileError(causes[why])


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _refusal(_DAMAGED) from None


def _cells(data: bytes) -> list[tuple[str, list[list[str]] | None]] | str:
    """In the child, return each sheet's rows (None if hidden), or why the file is refused."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:  # It tries each format in turn, and does not keep their reasons.
        return _UNOPENED
    if len(book.sheet_names) > MAX_SHEETS:
        return _TOO_LARGE
    sheets: list[tuple[str, list[list[str]] | None]] = []
    rows = cells = letters = 0
    unseen = unseen_cells(data)
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            sheets.append((about.name, None))
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            rows += last_row
            cells += (last_row + 1) * (last_column + 1)
            if rows > MAX_ROWS or cells > MAX_CELLS:
                return _TOO_LARGE
            table = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (row, column), text in unseen[about.name].errors.items():
                if row < len(table) and column < len(table[row]):
                    table[row][column] = text
            _fill_down(table, sheet.merged_cell_ranges or unseen[about.name].merges)
            letters += sum(sum(map(len, row)) for row in table)
            if letters > MAX_UNPACKED_BYTES // 4:
                return _TOO_LARGE
            sheets.append((about.name, table))
    return sheets


def _fill_down(table: list[list[str]], merges: list[tuple[Cell, Cell]]) -> None:
    """Give a merged value to each of its rows, except one that has nothing of its own."""
    filled = list(map(any, table))
    for (top, column), (bottom, _right) in merges:
        for row in range(top + 1, min(bottom + 1, len(table))):
            if filled[row] and column < len(table[row]):
                table[row][column] = table[top][column]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        # Six decimals, so that 2.125 cannot pass for 2125 with a thousands point.
        return f"{value:.6f}".removesuffix(".000000")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _limit_memory(size: int) -> None:
    # Windows has no such limit, and macOS may refuse it.
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


if __name__ == "__main__":
    _limit_memory(int(sys.argv[1]))
    sys.stdout.write(json.dumps(_cells(sys.stdin.buffer.read())))
