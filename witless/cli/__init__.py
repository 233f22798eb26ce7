"""The `witless` command. The only part of the package with third-party imports."""
