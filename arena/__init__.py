"""Arena, a bot-tournament platform. This package is internal: bots and plug-ins use arena_sdk."""

__version__ = "0.2.0"
