"""Game records: the `*.dice` files, read as people type them and written in one form."""

from games.records.reader import RecordError, read_record, read_record_file
from games.records.record import Record, format_move, write_record
