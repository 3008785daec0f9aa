"""The console, the public pages and the JSON API: thin over the same use cases as the command line."""
