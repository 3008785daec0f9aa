"""Pairing systems: pure functions from pairing cards to boards."""
