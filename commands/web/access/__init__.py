"""Who may do what: accounts, signing in, and the links with which entrants report their own match."""
