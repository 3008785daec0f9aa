"""What happened: events, the state folded from them, the rules, the store and pairing."""
