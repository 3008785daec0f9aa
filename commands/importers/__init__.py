"""Readers of the files that organisers bring."""
