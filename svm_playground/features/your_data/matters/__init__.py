"""Which columns the model depends on, and how."""
