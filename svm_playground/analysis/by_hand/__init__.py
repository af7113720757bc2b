"""Small problems, typed in and solved in exact fractions."""
