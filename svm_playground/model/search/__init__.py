"""The search for a table's first model. It sees only training rows."""
