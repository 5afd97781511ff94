"""A picture as a PNG file. Pillow would be one more download in a browser, for these few lines."""

import struct
import zlib

import numpy as np


def png(picture: np.ndarray, effort: int = 1) -> bytes:
    """Of an array of (row, column, colour) in bytes. `effort` is zlib's level."""
    height, width, _ = picture.shape
    rows = np.zeros((height, 1 + 3 * width), np.uint8)  # each starts with 0, for no filter
    rows[:, 1:] = picture.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits each of red, green and blue
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows.data, effort), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
