"""Reads a GLB, and adds animations to it."""

import copy
import json
import struct
from typing import Any

from .affine import Array

Json = dict[str, Any]

HEADER = struct.Struct("<4sII")
CHUNK = struct.Struct("<I4s")
FLOAT = 5126


class Glb:
    def __init__(self, data: bytes) -> None:
        start = HEADER.size + CHUNK.size
        if len(data) < start or not data.startswith(b"glTF"):
            raise ValueError("not a GLB")
        end = start + CHUNK.unpack_from(data, HEADER.size)[0]
        self.json: Json = json.loads(data[start:end])
        self.binary = bytearray(data[end + CHUNK.size :])
        self._accessors: dict[tuple[bytes, str], int] = {}

    def append(self, kind: str, item: Json) -> int:
        items = self.json.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def copy(self) -> "Glb":
        return copy.deepcopy(self)

    def accessor(self, values: Array) -> int:
        """Adds a list of numbers, or of vectors."""
        stored = values.astype("<f4")
        data, kind = stored.tobytes(), "SCALAR" if stored.ndim == 1 else f"VEC{stored.shape[1]}"
        if (data, kind) not in self._accessors:
            view = self.append("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
            self.binary += data
            accessor: Json = {"bufferView": view, "componentType": FLOAT, "count": len(stored), "type": kind}
            if stored.ndim == 1:
                accessor |= {"min": [float(stored.min())], "max": [float(stored.max())]}
            self._accessors[data, kind] = self.append("accessors", accessor)
        return self._accessors[data, kind]

    def add_track(self, animation: Json, node: int, path: str, times: Array, values: Array) -> None:
        output = self.accessor(values.ravel() if path == "weights" else values)
        animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
        animation["samplers"].append({"input": self.accessor(times), "output": output})

    def encode(self) -> bytes:
        if self.binary:
            self.json["buffers"] = [{"byteLength": len(self.binary)}]
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = CHUNK.pack(len(text), b"JSON") + text
        if self.binary:
            chunks += CHUNK.pack(len(self.binary), b"BIN\0") + self.binary
        return HEADER.pack(b"glTF", 2, HEADER.size + len(chunks)) + chunks
