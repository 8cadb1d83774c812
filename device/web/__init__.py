"""The page: a scoreboard for a phone, and the pretend table."""
