"""Tables and reports as files for other programs and for paper."""
