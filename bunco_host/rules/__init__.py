"""The game itself, as pure functions over frozen values. Standard library only."""
