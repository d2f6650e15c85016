"""Song of Swords.

Bouts, battlegroups and retreat points on a grid.
"""
