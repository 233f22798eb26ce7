"""Editions: records of a book's rules as they were published, and what changed from one to the next."""
