"""Squad Skirmish."""
