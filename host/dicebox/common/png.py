"""A minimal PNG encoder, for screenshots of the box and the desktop icon."""

import struct
import zlib

_COLOUR_TYPES = {1: 0, 4: 6}  # by bytes a pixel: grey, and RGBA


def png(rows: list[bytes], width: int) -> bytes:
    header = struct.pack(">2I5B", width, len(rows), 8, _COLOUR_TYPES[len(rows[0]) // width], 0, 0, 0)
    unfiltered = b"".join(b"\0" + row for row in rows)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(unfiltered), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
