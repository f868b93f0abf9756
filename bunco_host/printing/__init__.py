"""Printouts: pages of HTML, turned into PDF by a child process."""
