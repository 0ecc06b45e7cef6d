"""The server under load, under a whole class, and under SIGKILL."""
