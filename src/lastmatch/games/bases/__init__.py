"""What several games share. No game lives here."""
