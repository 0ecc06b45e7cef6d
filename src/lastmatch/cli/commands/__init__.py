"""One folder a topic. Each command is a module there that defines `command`."""
