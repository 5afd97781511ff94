"""The commands: copy, present, export and link."""
