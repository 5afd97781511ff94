"""A lab to a file: plain objects, with no widget in them."""
