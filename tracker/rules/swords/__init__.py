"""Song of Swords tactics."""
