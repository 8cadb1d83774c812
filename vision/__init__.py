"""Stickers and pictures."""
