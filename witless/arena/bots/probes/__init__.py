"""Simple strategies that `witless exploit` plays against the bots, to find weak spots in the rules."""
