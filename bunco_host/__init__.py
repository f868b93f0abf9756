"""Bunco Host: scores, seats, score sheets and prizes for a Bunco night."""
