"""One shot or many, through a vacuum or through air."""
