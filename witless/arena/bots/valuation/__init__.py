"""What cards, hits, abilities, combos and squares are worth to a bot, in Wounds."""
