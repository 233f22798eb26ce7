"""A fight run at the table: its steps, log, undo and saves."""
