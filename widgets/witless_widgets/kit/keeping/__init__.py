"""Keeps the reader's work: storage, Undo, changes to the house rules, and the backup file."""
