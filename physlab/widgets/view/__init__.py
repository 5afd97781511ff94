"""The one View, which shows any lab: its controls, its Screen, and what it tells the page."""
