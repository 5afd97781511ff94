"""Circles that touch and discs that bounce, as the lessons show them. A world's step is in engine/."""
