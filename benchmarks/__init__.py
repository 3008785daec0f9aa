"""Timings beside other programs. See docs/performance.md."""
