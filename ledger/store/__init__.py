"""Where a log is kept. This is the only part of the program that imports `eventsourcing`."""
