"""What a host does. Doing it twice is harmless.

A function that takes the database has transactions of its own. One that takes an `OpenNight` or a `Work`
is a step within its caller's.
"""
