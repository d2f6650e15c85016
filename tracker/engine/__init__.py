"""The engine: all that no rule touches, and the contract that rulesets fill."""
