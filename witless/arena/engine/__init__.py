"""The rules of the duel: its state, what is legal, and what each move does."""
