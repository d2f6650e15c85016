"""Fate Squads."""
