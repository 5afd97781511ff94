"""Circles that touch, discs that bounce, and the parts of a world's step."""
