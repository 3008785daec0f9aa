"""The JSON API, for bots."""
