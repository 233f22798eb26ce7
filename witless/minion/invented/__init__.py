"""Rules that an author or a reader invents as data: dice rules, modifiers and triggers."""
