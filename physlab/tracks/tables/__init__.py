"""The table reader: from a file's bytes, to cells, to runs, to a track."""
