"""Words and numbers: what we say in each language, and how what people type is read."""
