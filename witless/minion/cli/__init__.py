"""The commands of Witless Minion."""
