"""A pretend table, for trying the companion without cards or a camera."""
