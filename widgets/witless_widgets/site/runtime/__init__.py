"""Runs a chapter without a kernel. The build and the browser use the same code, and so agree."""
