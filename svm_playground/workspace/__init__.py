"""All that one visitor has, and its stored forms. It is plain Python."""
