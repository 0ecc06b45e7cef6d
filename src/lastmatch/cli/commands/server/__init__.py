"""Running the web app, and looking after its database."""
