"""One lopsided tetrahedron, written in each format with that format's own units, axes and transforms."""
import base64
import json
import struct

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0.25, 0.5, 3)]
FACES = [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)]
INDICES = [index for face in FACES for index in face]
Z_UP_CENTIMETRES = [100 * number for x, y, z in CORNERS for number in (x, -z, y)]


def words(numbers, between=" "):
    return between.join(map(str, numbers))


def obj(start=""):
    corners = "".join(f"v {words(corner)}\n" for corner in CORNERS)
    return (start + corners + "".join(f"f {words(index + 1 for index in face)}\n" for face in FACES)).encode()


def ascii_stl():
    loops = ("".join(f"vertex {words(CORNERS[index])}\n" for index in face) for face in FACES)
    return ("solid a\n" + "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
            + "endsolid a\n").encode()


def binary_stl():
    facets = (struct.pack("<12fH", 0, 0, 0, *(n for index in face for n in CORNERS[index]), 0) for face in FACES)
    return b"solid, as some exporters begin".ljust(80) + struct.pack("<I", 4) + b"".join(facets)


def ply():
    return ("ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
            "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
            + "".join(words(row) + "\n" for row in [*CORNERS, *((3, *face) for face in FACES)])).encode()


def gltf_parts(corners=CORNERS):
    """The mesh is stored mirrored and too wide, and its node undoes that."""
    stored = [(-2 * x, y, z) for x, y, z in corners]
    data = struct.pack("<12f12H", *(n for corner in stored for n in corner), *reversed(INDICES))
    return data, {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"scale": [-0.5, 1, 1], "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                       "min": [-2, 0, 0], "max": [0, 2, 3]},
                      {"bufferView": 1, "componentType": 5123, "count": 12, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 24}],
        "buffers": [{"byteLength": 72}]}


def gltf():
    data, document = gltf_parts()
    document["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return json.dumps(document).encode()


def glb(corners=CORNERS, parent=None):
    data, document = gltf_parts(corners)
    document["nodes"][0].update(parent or {})
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def collada():
    return f"""<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id="g"><mesh><source id="s">
<float_array id="f" count="12">{words(Z_UP_CENTIMETRES)}</float_array><technique_common>
<accessor source="#f" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices><triangles count="4">
<input semantic="VERTEX" source="#v" offset="0"/><p>{words(INDICES)}</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>""".encode()


def fbx():
    axes = dict(UpAxis=2, UpAxisSign=1, FrontAxis=1, FrontAxisSign=-1, CoordAxis=0, CoordAxisSign=1)
    settings = "".join(f'P: "{name}", "int", "Integer", "",{value}\n' for name, value in axes.items())
    polygons = words((index for a, b, c in FACES for index in (a, b, ~c)), ",")
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{\nFBXVersion: 7400\n}}
GlobalSettings: {{\nProperties70: {{\n{settings}P: "UnitScaleFactor", "double", "Number", "",1\n}}\n}}
Objects: {{
Geometry: 1, "Geometry::a", "Mesh" {{
Vertices: *12 {{\na: {words(Z_UP_CENTIMETRES, ",")}\n}}\nPolygonVertexIndex: *12 {{\na: {polygons}\n}}\n}}
Model: 2, "Model::a", "Mesh" {{\nVersion: 232\n}}\n}}
Connections: {{\nC: "OO",2,0\nC: "OO",1,2\n}}
""".encode()


FILES = {"a.obj": obj(), "marked.obj": b"\xef\xbb\xbf" + obj().replace(b"\n", b"\r\n"), "text.stl": ascii_stl(),
         "BINARY.STL": binary_stl(), "a.ply": ply(), "a.gltf": gltf(), "a.glb": glb(), "a.dae": collada(),
         "a.fbx": fbx()}
