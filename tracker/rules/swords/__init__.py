"""Song of Swords."""
