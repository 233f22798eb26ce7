"""Starts a book on each of its hosts. The `witless` command runs this package as a process."""
