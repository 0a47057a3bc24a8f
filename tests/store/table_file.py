"""The table format, read and written from its description in docs/reference/tables.md alone."""

import ctypes
import ctypes.util
import struct
import zlib
from dataclasses import dataclass

DENSE = 8
END = 0xFFFFFFFF
HEAD = struct.Struct("<4I7QI")

zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))


def convert(function, data, room, *level):
    out = ctypes.create_string_buffer(room)
    length = function(out, ctypes.c_size_t(room), bytes(data), ctypes.c_size_t(len(data)), *level)
    assert length > 0
    return bytearray(out.raw[:length])


@dataclass
class Section:
    head: list
    blocks: list


class TableFile:
    def __init__(self, path):
        data = path.read_bytes()
        assert data[:8] == b"\x89GST\r\n\x1a\n"
        self.version, at, self.traits, _, position_size = struct.unpack_from("<5I", data, 8)
        self.key_size = 0 if self.traits & DENSE else position_size
        self.header = data[: at - 4]
        self.sections = []
        while (head := list(HEAD.unpack_from(data, at)))[0] != END:
            at = self.read_section(data, at + HEAD.size + 4, head)
        assert at + HEAD.size + 4 == len(data)

    def read_section(self, data, at, head):
        _, bits, _, block_entries, size = head[:5]
        firsts = range(0, size, block_entries)
        stride = 12 + self.key_size
        start = begin = at + len(firsts) * stride
        assert zlib.crc32(data[at:start]) == head[11]
        blocks = []
        for number, first in enumerate(firsts):
            end, checksum = struct.unpack_from("<QI", data, at + number * stride)
            packed, begin = data[begin : start + end], start + end
            assert zlib.crc32(packed) == checksum
            length = (min(block_entries, size - first) * (bits + 8 * self.key_size) + 7) // 8
            plain = convert(zstd.ZSTD_decompress, packed, length) if packed else bytearray(length)
            blocks.append(plain)
        self.sections.append(Section(head, blocks))
        return start + head[10]

    def write(self, path):
        header = bytearray(self.header)
        struct.pack_into("<2I", header, 8, self.version, len(header) + 4)
        chain = zlib.crc32(header)
        out = header + struct.pack("<I", chain)
        for section in [*self.sections, Section([END] + [0] * 11, [])]:
            index, packed = b"", b""
            for block in section.blocks:
                frame = convert(zstd.ZSTD_compress, block, len(block) + 1024, 3)
                packed += frame
                count = len(block) * 8 // (section.head[1] + 8 * self.key_size)
                index += struct.pack("<QI", len(packed), zlib.crc32(frame))
                index += block[::count][: self.key_size]
            head = HEAD.pack(*section.head[:10], len(packed), zlib.crc32(index))
            chain = zlib.crc32(head, chain)
            out += head + struct.pack("<I", chain) + index + packed
        path.write_bytes(out)
