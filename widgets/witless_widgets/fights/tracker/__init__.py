"""The fight tracker, and the parts of its screen."""
