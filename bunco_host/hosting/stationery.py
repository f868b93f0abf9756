"""Where programs import the print settings from."""

from bunco_host.values.stationery import MAX_SPARES, MAX_TITLE, Paper, Stationery, Theme

__all__ = ["MAX_SPARES", "MAX_TITLE", "Paper", "Stationery", "Theme"]
