"""Fate Squads.

Fate dice, aspects and stress, for squads and zones.
"""
