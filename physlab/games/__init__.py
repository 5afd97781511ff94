"""The rules of the course's games, with no display."""
