"""Measured flights, and the fits that find gravity and drag in them."""
