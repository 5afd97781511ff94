"""What several labs share, as parts that they hold."""
