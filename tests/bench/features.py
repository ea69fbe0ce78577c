"""Every feature of a scene, and every output format, at three sizes. No peer has most of them."""

from collections.abc import Callable

from inputs import ROOT, Json, frame_size, pan, ramp, stack, usual_art, write
from measure import Table, run_once

HEIGHTS = (480, 1080, 2160)
SECONDS = 20
TREE = {"shapes": [{"polygon": [[0, 0], [14, -70], [28, 0]], "fill": "seagreen"}]}

# Changes a plain pan, given the height of its frame.
Feature = Callable[[Json, int], Json]


def scene_with(**keys: object) -> Feature:
    return lambda scene, _: scene | keys


def camera_with(blur: int = 0, **keys: object) -> Feature:
    return lambda scene, _: scene | {"camera": scene["camera"] | keys, "motion_blur": blur}


def layers_with(keys: Callable[[int], Json]) -> Feature:
    return lambda scene, height: scene | {"layers": [layer | keys(height) for layer in scene["layers"]]}


def content(make: Callable[[int, int], Json]) -> Feature:
    """Puts other content, made from its index and the frame's height, in place of each image but the sky."""
    return lambda scene, height: scene | {"layers": scene["layers"][:1] + [
        {"factor": layer["factor"]} | make(i, height) for i, layer in enumerate(scene["layers"][1:])]}


def transition(kind: str) -> Feature:
    return lambda scene, _: {"size": scene["size"], "shots": [
        {"scene": scene, "duration": SECONDS}, {"scene": scene, "start": 3, "duration": SECONDS,
                                                "transition": {"type": kind, "duration": SECONDS}}]}


FEATURES: dict[str, Feature] = {
    "pan": scene_with(),
    "vertical move": lambda scene, height: layers_with(lambda _: {"repeat": "xy"})(scene, height) | {"camera": {"velocity": [0, 300]}},
    "shake": camera_with(shake={"amplitude": 6}, zoom=1.05),
    "zoom": camera_with(zoom={"wave": [1.05, 1.6], "period": 2}),
    "dolly": camera_with(dolly={"wave": [0.05, 0.4], "period": 2}),
    "rotation": camera_with(zoom=1.3, rotation={"wave": [2, 8], "period": 2}),
    "motion blur of a pan": camera_with(180),
    "motion blur of a zoom": camera_with(180, zoom=ramp(1.05, 4, SECONDS)),
    "motion blur of a rotation": camera_with(180, zoom=1.3, rotation=ramp(2, 400, SECONDS)),
    "transparent background": lambda scene, _: scene | {"background": "transparent", "layers": scene["layers"][1:]},
    "atmosphere": scene_with(atmosphere={"color": "lavender", "density": 0.6}),
    "opacity": layers_with(lambda _: {"opacity": 0.8}),
    "multiply": layers_with(lambda _: {"blend": "multiply"}),
    "changing gain and mix": layers_with(lambda _: {"gain": [1.1, 1, 0.9], "mix": {"color": "navy", "amount": ramp(0.1, 0.6, SECONDS)}}),
    "blur": layers_with(lambda height: {"blur": height / 100}),
    "mirror and snap": layers_with(lambda _: {"mirror": True, "snap": True}),
    "ramped bands": layers_with(lambda height: {"bands": [{"from": height * 0.7, "to": height, "factor": [0.5, 1.5]}]}),
    "translucent group": lambda scene, _: scene | {"layers": [scene["layers"][0], {"layers": scene["layers"][1:], "opacity": 0.8}]},
    "haze": content(lambda i, _: {"haze": {"color": "white", "opacity": 0.1 + i / 200}}),
    "changing gradients": content(lambda i, _: {"gradient": {"stops": [ramp([i, 0, 90, 40], "#f804", SECONDS), "#fff2"]}}),
    "ridges": content(lambda i, height: {"ridge": {"seed": i, "height": height / 2 - i * height / 100, "fill": {"stops": ["teal", "navy"]}}}),
    "scatter": content(lambda i, height: {"scatter": {"seed": i, "count": 200, "items": [TREE], "scale": height / 1080}, "repeat": "x"}),
    "sprites": content(lambda i, height: {"sprite": {"sheet": str(ROOT / "scenes/art/player.png"), "cell": 8}, "scale": height / 32,
                                          "filter": "pixel", "repeat": "x", "position": [0, i * height / 55]}),
    "tile maps": content(lambda i, height: {"tilemap": {"sheet": str(ROOT / "scenes/art/stadium.png"), "tile": 8,
                                                        "columns": [{"count": 5000, "tiles": ". . 1 2 3 1"}]},
                                            "scale": height / 120, "filter": "pixel", "position": [0, i * height / 60]}),
    "live text": content(lambda i, height: {"text": {"content": f"Line {i}, frame {{frame}}", "size": height / 20, "shadow": {"blur": 4}},
                                            "position": [0, i * height / 42], "factor": 0}),
    "stacks that spring in": content(lambda i, height: {"stack": "vertical", "gap": 8, "space": "screen", "align": [i / 20, 0.5], "layers": [
        {"text": {"content": f"Line {i}", "size": height / 30}, "square": {"scale": 0.8},
         "position": [{"t": 0, "value": [0, -height]}, {"t": 2, "value": [0, 0], "ease": "spring", "repeat": True}]}, TREE]}),
    "fade": transition("fade"),
    "iris": transition("iris"),
}


def milliseconds_a_frame(scene: str) -> float:
    """What more frames add to the first two, with enough of them to take a quarter of a second."""
    def cost(frames: int) -> float:
        return run_once(f"parallax render {scene} -o x.hashes --threads 1 --quiet --frames 200-{199 + frames}").seconds

    start_up = min(cost(2), cost(2))
    for more in (16, 64, 256, 992):
        added = cost(2 + more) - start_up
        if added > 0.25:
            break
    return 1000 * added / more


def features() -> None:
    columns = [(height, count) for height in HEIGHTS for count in (3, 40)]
    table = Table("Features, in ms a frame to `.hashes` on one thread", "feature",
                  *(f"{height}p, {count} layers" for height, count in columns))
    for name, feature in FEATURES.items():
        scenes = (feature(pan(stack(height, count), SECONDS, size=frame_size(height)), height) for height, count in columns)
        costs = [milliseconds_a_frame(write("s.json", scene)) for scene in scenes]
        table.row(name, *(f"{cost:.{2 if cost < 1 else 1 if cost < 20 else 0}f}" for cost in costs))


def formats() -> None:
    name, files = usual_art()
    table = Table(f"Formats, on {name}, in frames a second on all cores", "output", *(f"{height}p" for height in HEIGHTS))
    write("s.json", pan(files, 1))
    for output in ("x.hashes", "x.y4m", "x/", "x.mp4", "x.mp4 --quality draft", "x.mp4 --quality high", "x.mp4 --quality lossless",
                   "x.webm", "x.mov", "x.mkv", "x.gif --fps 50"):
        rates = []
        for height in HEIGHTS:
            seconds = 2160 // height
            cost = run_once(f"parallax render s.json -o {output} --quiet --duration {seconds} --size {'x'.join(map(str, frame_size(height)))}")
            rates.append(f"{(50 if 'gif' in output else 60) * seconds / cost.seconds:.0f}")
            run_once("rm -rf x x.*")
        table.row(f"`{output}`", *rates)
