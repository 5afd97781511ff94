"""Measured flights: from a file's bytes, to cells, to runs, to a track, to a fit."""
