"""Encounters on disk, in TinyDB files."""
