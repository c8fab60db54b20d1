"""Reads the DXF file on standard input with ezdxf, and prints what it found as JSON."""

import io
import json
import sys

import ezdxf
from ezdxf import recover

data = sys.stdin.buffer.read()
document = ezdxf.read(io.StringIO(data.decode(), newline=None))
audits = [document.audit(), recover.read(io.BytesIO(data))[1]]
lines = {}
for line in document.modelspace().query("LWPOLYLINE"):
    lines.setdefault(line.dxf.layer, []).extend(line.get_points("xy"))
found = {
    "faults": [entry.message for audit in audits for entry in audit.errors + audit.fixes],
    "unit": document.units,
    "undeclared": [layer for layer in lines if layer not in document.layers],
    "lines": lines,
    "texts": [text.plain_text() for layout in document.layouts for text in layout.query("TEXT")],
}
json.dump(found, sys.stdout)
