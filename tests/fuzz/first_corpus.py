"""Fills a folder with small valid files for each parser to start from."""
import base64
import json
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

corpus = Path(sys.argv[1])
for parser in ["preset", "counts", "scene", "tracks", "mesh", "seeds", "inputs"]:
    (corpus / parser).mkdir(parents=True, exist_ok=True)

with tempfile.TemporaryDirectory() as scratch:
    for source in [*Path("presets").glob("*.kscene"), Path("tests/released/v1/everything.kscene")]:
        shutil.copy(source, corpus / "scene")
        scene = json.loads(source.read_text())
        for actor in scene["actors"]:
            if actor["kind"] == "model":
                actor.update(model=str(Path("tests/released/v1/block.obj").resolve()), clip="")
            for effect in actor.get("effects", []):
                effect.update({name: 3 for name in ["shards", "columns", "rows", "spokes", "rings"] if name in effect})
        small, exported = Path(scratch, source.name), Path(scratch, source.stem + ".kfx.json")
        small.write_text(json.dumps(scene))
        shutil.copy("tests/released/v1/picture.png", scratch)
        subprocess.run(["build/bin/kakera", "export", small, "-o", exported], check=True)
        preset = json.loads(exported.read_text())
        (corpus / "preset" / exported.name).write_text(json.dumps(preset))
        for baked in preset.get("baked", []):
            if baked.get("mesh"):
                triangles = [row[0] // 3 for row in struct.iter_unpack("<3I", base64.b64decode(baked["sections"]))]
                points = [row[4] for row in struct.iter_unpack("<4f2H", base64.b64decode(baked["shards"]))]
                counts = [len(triangles), len(points), *triangles, *points]
                (corpus / "mesh" / source.stem).write_bytes(
                    struct.pack(f"<{len(counts)}H", *counts) + base64.b64decode(baked["mesh"])[4:])
            if baked.get("tracks"):
                count = len(base64.b64decode(baked["shards"])) // 20
                (corpus / "tracks" / source.stem).write_bytes(bytes([count]) + base64.b64decode(baked["tracks"]))

(corpus / "counts/flights").write_bytes(bytes([0, 100, 0, 1, 9, 1, 1]))
(corpus / "seeds/plain").write_text("# centres\n0 0.5 1\r\n-1e-3\t2 3\n")
(corpus / "inputs/plain").write_text(json.dumps({
    "viewport": [1920, 1080], "camera": {"position": [0, 2, 10], "look_at": [0, 1, 0], "fov_y": 60, "ortho_height": 0},
    "anchors": {"target": [1800, 60]}, "points": {"source": [-2, 0, 0]},
    "hits": [{"time": 1, "position": [0, 1, 0], "direction": [0, 0, -1], "radius": 0.4, "strength": 1}]}))
