"""A view as one web page, on which Python runs with no Jupyter."""
