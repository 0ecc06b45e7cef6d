"""What a server does beside answering: its chores, its load, and its dealings with others."""
