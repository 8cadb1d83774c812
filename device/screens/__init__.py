"""Turn a `Screen` into pixels and words."""
