"""The companion: flow, screens, hardware, saved games, settings, the page and the command."""
