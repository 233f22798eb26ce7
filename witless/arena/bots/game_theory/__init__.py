"""Zero-sum matrix games, and the mixed strategies that they give for a clash."""
