"""The odds of a whole fight, exact or simulated."""
