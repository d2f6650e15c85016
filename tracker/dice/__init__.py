"""Dice: faces, notation, rolling and exact odds. Knows no fight and no rule."""
