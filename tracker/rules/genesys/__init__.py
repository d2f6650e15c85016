"""Genesys squads.

Narrative dice, minion groups and squad formations.
"""
