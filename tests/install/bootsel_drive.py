"""Stand-ins for a new board's drive and for the images that go on it."""

import struct

RP2040 = 0xE48BFF56
RP2350 = 0xE48BFF59


def blocks(family, program):
    pages = [program[start : start + 256] for start in range(0, len(program), 256)]
    magic, family_given, end = (0x0A324655, 0x9E5D5157), 0x2000, 0x0AB16F30
    return b"".join(
        struct.pack(
            "<8I476sI", *magic, family_given, 0x10000000 + 256 * n, 256, n, len(pages), family, page, end
        )
        for n, page in enumerate(pages)
    )


def image(family):
    return blocks(family, bytes(250) + b"MicroPython v1.29.0" + bytes(700))


def erratum_block():
    """As picotool begins every image for an RP2350."""
    block = blocks(0xE48BFF57, b"\xef" * 512)[:512]
    return block[:12] + struct.pack("<I", 0x10FFFF00) + block[16:]


def flashed(flash, image):
    """What an A2 boot ROM makes of the flash. Addresses wrap, and a sector is erased before it is written."""
    flash, erased = bytearray(flash), set()
    for address, size, family, payload in struct.iter_unpack("<12x2I8xI476s4x", image):
        at = address % len(flash)
        if (family, sector := at - at % 4096) not in erased:
            erased.add((family, sector))
            flash[sector : sector + 4096] = b"\xff" * 4096
        flash[at : at + size] = payload[:size]
    return bytes(flash)


def make_drive(path, board_id):
    path.mkdir(parents=True)
    (path / "INFO_UF2.TXT").write_bytes(f"UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n".encode())
    return path
