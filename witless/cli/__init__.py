"""The `witless` command. A site leaves it out."""
