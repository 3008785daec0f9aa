"""The `swiss` program. Each command parses, calls an action or a projection, and prints."""
