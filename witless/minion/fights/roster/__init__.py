"""Who fights: stat blocks, the files that hold them, and the ready-made cast."""
