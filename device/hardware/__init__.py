"""Screens, buttons, sound and the live camera. Each runs beside the loop and never holds it up."""
