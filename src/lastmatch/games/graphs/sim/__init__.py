"""n-Sim."""
