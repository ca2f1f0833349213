"""How the built-in coefficients are made and scored."""
