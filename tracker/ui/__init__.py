"""The screens. They draw views, and name no ruleset."""
