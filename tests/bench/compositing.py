"""Drawing frames, with no encoder in the way."""

from inputs import ROOT, Json, art_sets, frame_size, generated, pan, ramp, soft, stack, usual_art, write
from measure import Table, run


def hashes(scene: str, options: str = "--threads 1") -> str:
    return f"parallax render {scene} -o x.hashes --quiet {options}"


def against_pixman(table: Table, name: str, scene: Json, target: float) -> None:
    frames = 60 * scene["duration"]
    ours = run(hashes(write("s.json", scene))).seconds
    peer = run("peer s.json hashes").seconds
    table.row(name, f"{1000 * ours / frames:.2f}", f"{1000 * peer / frames:.1f}", f"{peer / ours:.1f}×",
              f"{target:g}×" if target else "", met=peer / ours >= target)


def against_bicubic(table: Table, name: str, scene: Json) -> None:
    """The peer that draws as well as we do. It is so slow that it is given only half a second."""
    ours = run(hashes(write("s.json", scene))).seconds / (60 * scene["duration"])
    peer = run(f"peer {write('s.json', scene | {'duration': 0.5})} bicubic").seconds / 30
    table.row(name, f"{1000 * ours:.2f}", f"{1000 * peer:.1f}", f"{peer / ours:.0f}×", "10×", met=peer >= 10 * ours)


def compositing() -> None:
    table = Table("Compositing to `.hashes`, one thread", "scene", "ms a frame", "pixman", "ratio", "target")
    for name, files in art_sets().items():
        against_pixman(table, f"{name}, pan", pan(files, 10), 10)
        against_pixman(table, f"{name}, zooming in", pan(files, 10, camera={"zoom": ramp(1, 1.6, 10)}), 6)
        against_pixman(table, f"{name}, dolly", pan(files, 10, camera={"dolly": ramp(0, 0.4, 10)}), 6)
    name, files = usual_art()
    against_pixman(table, f"{name}, rotated", pan(files, 2, camera={"zoom": 1.3, "rotation": 7}), 5)
    against_pixman(table, f"{name}, zoomed out", pan(files, 5, camera={"zoom": 0.7}), 2)
    against_pixman(table, "dense soft alpha", pan(soft(), 5), 2)
    linear = {"filter": "linear"}
    against_pixman(table, f'{name}, pan, `"linear"`', pan(files, 10, layer=linear), 11)
    against_pixman(table, f'{name}, zooming in, `"linear"`', pan(files, 10, camera={"zoom": ramp(1, 1.6, 10)}, layer=linear), 9)
    against_pixman(table, f'{name}, rotated, `"linear"`', pan(files, 2, camera={"zoom": 1.3, "rotation": 7}, layer=linear), 7)
    against_bicubic(table, f"{name}, pan, against pixman's bicubic", pan(files, 10))


def sweep() -> None:
    table = Table("Other inputs, to `.hashes` on one thread", "scene", "ms a frame", "pixman", "ratio", "target")
    art = generated()
    against_pixman(table, "pixel art enlarged 6×", pan(generated((320, 180)), 5, layer={"scale": 6, "filter": "pixel"}), 0)
    against_pixman(table, "8K art shrunk to a quarter", pan(generated((7680, 4320)), 5, layer={"scale": 0.25}), 2)
    against_pixman(table, "0.1 px a frame", pan(art, 5, (0.1, 0)), 0)
    against_pixman(table, "200 px a frame", pan(art, 5, (200, 0)), 0)
    against_pixman(table, "diagonal", pan(art, 5, (3.3, 4.1), layer={"repeat": "xy"}), 0)
    for height in (480, 1080, 2160):
        for count in (3, 40):
            seconds = 1 if height * count > 40_000 else 5
            against_pixman(table, f"{height}p, {count} layers", pan(stack(height, count), seconds, size=frame_size(height)), 0)


def scaling() -> None:
    name, files = usual_art()
    table = Table(f"Scaling, on {name}", "change", "measured", "target")
    moves = {"a pan of 5.37 px a frame": pan(files, 10), "a pan of 25 px a frame": pan(files, 10, (25, 0)),
             "a climb of 25 px a frame": pan(files, 10, (0, 25), layer={"repeat": "xy"}),
             "a zoom to twice the size in 2 s": pan(files, 2, camera={"zoom": ramp(1, 2, 2)}),
             "a turn of 45° a second": pan(files, 2, camera={"zoom": 1.3, "rotation": ramp(1, 91, 2)})}
    for move, scene in moves.items():
        sharp, blurred = (run(hashes(write("s.json", scene | {"motion_blur": angle}))).seconds for angle in (0, 180))
        table.row(f"motion blur of {move}", f"{blurred / sharp:.1f}× the time", "at most 4×", met=blurred <= 4 * sharp)
    for output, seconds in (("x.hashes", 60), ("x.mp4", 8)):
        command = f"parallax render {write('s.json', pan(files, seconds))} -o {output} --quiet"
        one = run(f"{command} --threads 1").seconds
        two = run(f"{command} --threads 2").seconds
        table.row(f"two threads, `{output[1:]}`", f"{one / two:.2f}× the speed", "1.8×", met=one >= 1.8 * two)
        large = run(f"{command} --threads 2 --size 3840x2160")
        table.row(f"4K, `{output[1:]}`", f"{large.seconds / two:.1f}× the time, {large.megabytes:.0f} MB", "4.4×, 2 GB",
                  met=large.seconds <= 4.4 * two and large.megabytes < 2048)


def examples() -> None:
    table = Table("Examples at 1080p, to `.hashes` on two threads", "scene", "fps", "MB", "target")
    sheet = generated((320, 180))[3]
    huge = {
        "100,000 scattered items": {"scatter": {"count": 100_000, "area": [0, 0, 200_000, 1080],
                                                "items": [{"shapes": [{"circle": [0, 0], "radius": 9, "fill": "gold"}]}]}},
        "10,000 × 100 tiles": {"tilemap": {"sheet": sheet, "tile": 16,
                                           "columns": [{"count": 10_000, "tiles": list(range(100, 200))}]}},
    }
    scenes = {path.stem: f"'{path}'" for path in sorted((ROOT / "scenes").glob("*.json"))}
    for i, (name, layer) in enumerate(huge.items()):
        scenes[name] = write(f"huge-{i}.json", {"duration": 10, "camera": {"velocity": [600, 0]}, "layers": [layer]})
    for name, scene in scenes.items():
        cost = run(hashes(scene, "--threads 2 --size 1920x1080"))
        with open("x.hashes", encoding="utf-8") as lines:
            fps = sum(not line.startswith("#") for line in lines) / cost.seconds
        table.row(name, f"{fps:.0f}", f"{cost.megabytes:.0f}", "120 fps", met=fps >= 120)
