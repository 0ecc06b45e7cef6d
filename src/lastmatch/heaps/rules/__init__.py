"""What a move may do to one heap: the families of rules, and their names."""
