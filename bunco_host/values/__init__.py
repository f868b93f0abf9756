"""Nights and groups as frozen values: what the store hands out, and what must always be true of them."""
