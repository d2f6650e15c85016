"""Squad Skirmish.

2d6 firefights, with cover and Composure.
"""
