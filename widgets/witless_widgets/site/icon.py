"""The book's icon, a ten-sided die, drawn as SVG for pages and as PNG for home screens."""

import struct
import zlib

Point = tuple[int, int]

_GROUND = (0x5B, 0x3A, 0xA4)
# Convex faces on a square of 100, kept inside the circle that a home screen may crop to.
_FACES: tuple[tuple[tuple[int, int, int], tuple[Point, ...]], ...] = (
    ((0xF2, 0xB6, 0x32), ((50, 14), (70, 57), (50, 68), (30, 57))),
    ((0xFF, 0xFF, 0xFF), ((46, 16), (27, 56), (15, 59), (17, 44))),
    ((0xFF, 0xFF, 0xFF), ((54, 16), (83, 44), (85, 59), (73, 56))),
    ((0xD5, 0xC6, 0xF7), ((16, 62), (28, 59), (49, 71), (49, 86))),
    ((0xD5, 0xC6, 0xF7), ((84, 62), (51, 86), (51, 71), (72, 59))),
)


def svg() -> str:
    faces = "".join(
        f'<polygon fill="#{bytes(colour).hex()}" points="{" ".join(f"{x},{y}" for x, y in corners)}"/>'
        for colour, corners in _FACES
    )
    ground = f'<rect width="100" height="100" rx="22" fill="#{bytes(_GROUND).hex()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{ground}{faces}</svg>'


def _scan(size: int, y: float) -> bytes:
    row = bytearray(bytes(_GROUND) * size)
    for colour, corners in _FACES:
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        cuts = [
            ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay <= y) != (by <= y)
        ]
        if cuts:
            left, right = round(min(cuts) * size / 100), round(max(cuts) * size / 100)
            row[3 * left : 3 * right] = bytes(colour) * (right - left)
    return b"\0" + row


def png(size: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = b"".join(_scan(size, (line + 0.5) * 100 / size) for line in range(size))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b"")
