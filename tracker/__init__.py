"""Muster: a terminal encounter tracker for squad-scale fights."""
