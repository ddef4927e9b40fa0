"""Unpacks the zip file that an .xlsx or .ods is, within the limits."""

import io
import re
import zipfile

from dicebox.sheets import limits


def unpack(
    data: bytes, most_bytes: limits.Limit = limits.BYTES, most_parts: limits.Limit = limits.ZIP_PARTS
) -> dict[str, bytes]:
    """Returns each part by its name."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        most_parts.check(len(archive.infolist()))
        most_bytes.check(sum(part.file_size for part in archive.infolist()))
        for part in archive.infolist():
            # zipfile puts no bound on what the other methods expand to, and no spreadsheet uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("unusual compression")
            with archive.open(part) as file:
                parts[part.filename] = file.read(part.file_size)  # the stated size may be too small
    return parts


def count_tags(xml: bytes) -> int:
    """Counts the opening tags. Refuses XML that declares entities or defaults, which can expand hugely."""
    xml = xml.replace(b"\0", b"")  # so that UTF-16 is searched too
    if re.search(rb"<!(ENTITY|ATTLIST)", xml):
        raise ValueError("XML with its own declarations")
    return xml.count(b"<") - xml.count(b"</")
