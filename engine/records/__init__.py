"""Reading, refereeing and writing `.dom` records."""

from engine.records.reader import read_records
from engine.records.record import Record
from engine.records.text import MAX_BYTES, decode
from engine.records.writer import write_record

__all__ = ["MAX_BYTES", "Record", "decode", "read_records", "write_record"]
