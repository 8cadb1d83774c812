"""The companion: flow, screens, hardware, saved games, settings, the page and the command."""

VERSION = "1.1.0"
