"""Counters that any ruleset can borrow."""
