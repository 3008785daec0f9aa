"""The use cases. Each takes a draft first, and `Desk.do` carries it out as one command.

An action may call others, and all their events are then stored together or not at all.
"""
