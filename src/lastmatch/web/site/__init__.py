"""The home page, and what every page or monitor needs."""
