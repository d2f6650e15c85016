"""Genesys squads."""
