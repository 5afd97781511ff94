"""The rules of the course's games, and the lessons' experiments, with no display."""
