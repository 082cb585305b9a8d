"""A Godot project with the built add-on and small presets of its own, which do not change when the gallery does."""
import json
import shutil
import subprocess
from pathlib import Path

from programs.running import BIN, ROOT, SAMPLES

HERE = Path(__file__).parent
ENGINE = ROOT / "build/godot-engine"
DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]

PROJECT = """config_version=5
[application]
config/name="Kakera tests"
[debug]
file_logging/enable_file_logging.pc=false
gdscript/warnings/directory_rules={"res://addons": 1}
%s
[display]
window/size/viewport_width=320
window/size/viewport_height=180
[editor_plugins]
enabled=PackedStringArray("res://addons/kakera/plugin.cfg")
[importer_defaults]
scene={"meshes/generate_lods": false}
texture={"mipmaps/generate": true, "detect_3d/compress_to": 0}
[rendering]
lights_and_shadows/directional_shadow/size=1024
; The editor does not blend between mipmaps either.
textures/default_filters/use_nearest_mipmap_filter=true
"""
# These are all errors here. Godot's own analyser is the linter.
WARNINGS = """untyped_declaration unassigned_variable unused_variable unused_local_constant
unused_private_class_variable unused_parameter unused_signal shadowed_variable shadowed_variable_base_class
shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression standalone_ternary
incompatible_ternary unsafe_void_return redundant_await static_called_on_instance missing_tool
integer_division narrowing_conversion int_as_enum_without_cast int_as_enum_without_match confusable_identifier
confusable_local_declaration confusable_local_usage confusable_capture_reassignment""".split()


def breaking(model, **explode):
    """The sample model, with its own pivot, breaks at 0.25 s into nothing but shards."""
    effect = {"kind": "glass_explode", "name": "explode", "start": 0.25, "duration": 1.5, "shards": 12,
              "look": "opaque", "impact": [0.5, 0.5, 0.5], "chips": 0, "flash": 0, **explode}
    return {"kind": "model", "name": model, "model": f"sample:{model}.glb", "point": "place", "effects": [effect]}


def flying(name, flight, **sprite):
    return {"kind": "sprite", "name": name, **sprite, "effects": [{"kind": "ui_flight", "name": "flight", **flight}]}


def screen(**shatter):
    effect = {"kind": "screen_shatter", "name": "shatter", "crack_time": 0.1, "hold": 0.05, "duration": 0.6, "flash": 0,
              "shake": 0, "exit": "fall", **shatter}
    return {"kind": "screen", "name": "screen", "capture": "stage", "effects": [effect]}


LOOT = {"kind": "debris", "name": "loot", "source": "crate", "copies": 5, "become_sprite": True,
        "image": "sample:coin.png",
        "effects": [{"kind": "ui_flight", "name": "flight", "after": "crate.explode.start", "start": 0.2,
                     "duration": 0.6, "to_anchor": "purse", "payout": 100, "trail": 0.1}]}
# From 0.25 s, it stops the game for half a second, and for a second it holds the camera moved and zoomed.
STOP = {"kind": "hit_stop", "name": "stop", "start": 0.25, "duration": 0.5}
KICK = {"kind": "camera_shake", "name": "kick", "start": 0.25, "duration": 1, "shake": 0, "turn": 0,
        "kick": [0.4, 0, 0], "envelope": [[0, 1], [1, 1]]}
JOLT = {"kind": "sprite", "name": "jolt", "tint": "#00000000", "effects": [STOP, KICK]}


def chiming(file):
    """Six coins arrive a twentieth of a second apart, each a semitone higher, on two voices."""
    coins = flying("coins", {"to_anchor": "purse", "duration": 0.2}, copies=6, stagger=0.05)
    coins["effects"].append({"kind": "sound", "name": "chime", "file": file, "event": "arrived", "volume": 0.5,
                             "climb": 1, "voices": 2})
    return [coins], ["purse"], []


SOUND_ENDINGS = ["wav", "ogg", "mp3", "flac"]
SCENES = {
    "jolt": ([JOLT], [], []),
    **{f"chime-{ending}": chiming(f"tone.{ending}") for ending in SOUND_ENDINGS},
    "crate": ([breaking("crate")], [], ["place"]),
    "statue": ([breaking("statue")], [], ["place"]),
    "chest": ([breaking("chest")], [], ["place"]),
    "wall": ([breaking("wall", start=0, shards=60, pattern="even", breaks="at_hits")], [], ["place"]),
    "golem": ([{**breaking("golem", start=0, breaks="at_hits"), "clip": "idle"}], [], ["place"]),
    "frosted": ([breaking("golem", look="inner", inner_normal_texture="sample:stone-normal.jpg")], [], ["place"]),
    "plain-frosted": ([breaking("golem", look="inner")], [], ["place"]),
    "loot": ([breaking("crate"), LOOT], ["purse"], ["place"]),
    "coins": ([flying("coins", {"to_anchor": "purse", "payout": 30}, copies=3, stagger=0.05)], ["purse"], []),
    "unscaled-coins": ([flying("coins", {"to_anchor": "purse", "payout": 30}, clock="unscaled")], ["purse"], []),
    "mark": ([flying("mark", {"to_anchor": "target", "stay": True, "hud_size": 100}, point="place", size=0.3)],
             ["target"], ["place"]),
    "two-points": ([flying("gem", {"to": "world", "to_point": "to"}, point="from")], [], ["from", "to"]),
    "screen": ([screen()], [], []),
    "assemble": ([screen(reverse=True)], [], []),
}


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                          timeout=900)
    return done.returncode, done.stdout


def must_run(*command):
    status, output = run(*command)
    if status != 0:
        raise AssertionError(f"{command} gave {status}:\n{output[-6000:]}")
    return output


def godot(project, *arguments, renderer=None):
    """Godot's output. With no renderer it is headless."""
    mode = ["--rendering-method", renderer, "--audio-driver", "Dummy"] if renderer else ["--headless"]
    return must_run(*(DISPLAY if renderer else []), ENGINE / "godot", *mode, "--path", project, *arguments)


def import_project(project):
    """With any extension, a first headless import can crash as it quits (Godot's bug 111048). Then the next counts."""
    status, output = run(ENGINE / "godot", "--headless", "--path", project, "--import")
    return output if status == 0 else output.split("handle_crash")[0] + godot(project, "--import")


def export_scenes(scenes, folder):
    sources = folder.parent / "sources"
    sources.mkdir()
    for ending in SOUND_ENDINGS:
        must_run("ffmpeg", "-f", "lavfi", "-i", "sine=duration=20:sample_rate=22050", sources / f"tone.{ending}")
    for name, (actors, anchors, points) in scenes.items():
        (sources / f"{name}.kscene").write_text(json.dumps({
            "format": "kakera-scene", "version": 2, "actors": actors, "anchors": [{"name": each} for each in anchors],
            "stage": {"points": [{"name": each} for each in points]}}))
    must_run(BIN / "kakera", "export", sources, "-o", folder)
    return sources


def install_addon(folder):
    """Makes a project with the add-on from its zip, as a developer does."""
    archive, = ROOT.glob("build/godot/kakera-godot-*.zip")
    shutil.unpack_archive(archive, folder)
    (folder / "project.godot").write_text(PROJECT % "\n".join(f"gdscript/warnings/{each}=2" for each in WARNINGS))


def make_project(folder, scenes=SCENES):
    """Returns what the first import prints."""
    install_addon(folder)
    effects = folder / "effects"
    sources = export_scenes(scenes, effects)
    (effects / "truncated.kfx.json").write_text('{"format": "kakera-preset", "version": 2, "actors": [')
    (effects / "no-picture.kfx.json").write_text(json.dumps({
        "format": "kakera-preset", "version": 2, "actors": [{"kind": "sprite", "name": "a", "image": "gone.png"}]}))
    (folder / "models").mkdir()
    must_run(BIN / "kakera", "export", sources / "crate.kscene", "--skinned", "-o", folder / "models/skinned.glb")
    for model in ["crate", "statue", "chest"]:
        shutil.copy(SAMPLES / f"{model}.glb", folder / "models")
    for picture in ["battle.jpg", "meadow.jpg"]:
        shutil.copy(SAMPLES / picture, folder)
    return import_project(folder)
