"""Runs a book's chapters at build time, and caches their results."""
