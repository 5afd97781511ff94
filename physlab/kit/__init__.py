"""The commands: copy, present, export, link and mark."""
