"""What people ask for: the use cases, and the command line and console over them."""
