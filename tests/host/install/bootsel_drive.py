"""Stand-ins for a new board's drive, its bootloader, and the images that go on it."""

import struct

RP2040 = 0xE48BFF56
RP2350 = 0xE48BFF59
ABSOLUTE = 0xE48BFF57
FLASH_OBJECT = b"rp2.Flash\0"  # marks the two words that say what MicroPython mounts at power-on
# By build: the family, the machine, and the start and size of the filesystem, which ends with the flash.
BUILDS = {
    "RPI_PICO": (RP2040, "Raspberry Pi Pico with RP2040", 0xA0000, 1408 << 10),
    "RPI_PICO_W": (RP2040, "Raspberry Pi Pico W with RP2040", 0x12C000, 848 << 10),
    "RPI_PICO2": (RP2350, "Raspberry Pi Pico2 with RP2350", 0x100000, 3 << 20),
    "RPI_PICO2_W": (RP2350, "Raspberry Pi Pico 2 W with RP2350", 0x180000, 2560 << 10),
    "ADAFRUIT_FEATHER_RP2040": (RP2040, "Adafruit Feather RP2040 with RP2040", 0x100000, 7 << 20),
    "PIMORONI_TINY2040": (RP2040, "Pimoroni Tiny 2040 with RP2040", 0x100000, 7 << 20),
}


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


def official_image(build, version="1.29.0", copies=1, length=5000):
    """With the strings and the records of its filesystem that a real one has. It ends within a sector.

    `copies` is how many times it has the words of `rp2.Flash()`. A real one's `length` is about 340,000.
    """
    family, machine, start, size = BUILDS[build]
    names = f"3.4.0; MicroPython v{version} on 2026-08-24\0; {machine}\0{build}\0littlefs\0".encode()
    block_device = struct.pack("<H2s4IH", 7, b"MP", 0x10000300, 0x10000000 + start, size, 0, 3)
    words = (FLASH_OBJECT + struct.pack("<2I", start, size)) * copies
    program = blocks(family, bytes(range(250)) * (length // 250) + names + block_device + words)
    return erratum_block() + program if family == RP2350 else program


def erratum_block():
    """As picotool begins every image for an RP2350."""
    block = blocks(ABSOLUTE, b"\xef" * 512)[:512]
    return block[:12] + struct.pack("<I", 0x10FFFF00) + block[16:]


def flashed(flash, image, chip=RP2350, is_cut_short=False):
    """What the boot ROM makes of the flash. Addresses wrap, and writing can only clear bits.

    An RP2040 tracks what it has erased by block number, and an RP2350 (A2) by address. A new count or family
    starts a new transfer, and the board restarts as soon as one is complete.
    """
    flash, transfer = bytearray(flash), None
    for flags, address, size, number, count, family, page in struct.iter_unpack("<8x6I256s224x", image):
        is_taken = family == chip or (family, chip) == (ABSOLUTE, RP2350)
        if not (is_taken and flags & 0x2001 == 0x2000 and size == 256 and number < count):
            continue
        if transfer != (count, family):
            transfer, erased, written = (count, family), set(), set()
        if number in written:
            continue
        at = address % len(flash)
        sector = at - at % 4096
        if (mark := number // 16 if chip == RP2040 else sector) not in erased:
            erased.add(mark)
            flash[sector : sector + 4096] = b"\xff" * 4096
        both = int.from_bytes(flash[at : at + 256], "big") & int.from_bytes(page, "big")
        flash[at : at + 256] = both.to_bytes(256, "big")
        written.add(number)
        if len(written) == count:
            return bytes(flash)
    assert is_cut_short, "The board is still waiting for blocks."
    return bytes(flash)


def make_drive(path, board_id):
    path.mkdir(parents=True)
    (path / "INFO_UF2.TXT").write_bytes(f"UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n".encode())
    return path
