"""From a film of a throw to its track."""
