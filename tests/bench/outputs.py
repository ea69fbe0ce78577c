"""Scene to finished file, on all cores."""

import re
import subprocess
from pathlib import Path

from inputs import ROOT, Json, art_sets, pan, usual_art, write
from measure import Table, psnr, run, run_once, size_of

MEDIUM = "-c:v libx264 -preset medium -crf 18"
# The same matrix and range as ours, so that both encoders get the same kind of picture.
TO_YUV = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p"
PARTITIONS = {"i4x4": 0x1, "i8x8": 0x2, "p8x8": 0x10, "b8x8": 0x100}


def piped(scene: str, output: str, size: str = "1920x1080") -> str:
    return f"peer {scene} raw | ffmpeg -v error -y -f rawvideo -pix_fmt rgb0 -s {size} -r 60 -i - {output}"


def x264_settings_of(video: str) -> str:
    """The settings that x264 recorded in a stream, as options for ffmpeg."""
    found = re.search(rb"options: ([ -~]+)", Path(video).read_bytes())
    if found is None:
        raise SystemExit(f"{video} does not record its x264 settings")
    used = dict(word.split("=") for word in found[1].decode().split())
    names = {"me": "me", "subme": "subme", "me_range": "merange", "fast_pskip": "fast-pskip", "bframes": "bframes",
             "b_adapt": "b-adapt", "b_pyramid": "b-pyramid", "weightp": "weightp", "scenecut": "scenecut", "crf": "crf",
             "qcomp": "qcomp", "mbtree": "mbtree",
             "ip_ratio": "ipratio", "pb_ratio": "pbratio", "decimate": "dct-decimate", "ref": "ref", "trellis": "trellis"}
    settings = [f"{name}={used[key]}" for key, name in names.items()]
    settings += ["direct=" + ["none", "spatial", "temporal", "auto"][int(used["direct"])], "keyint=120", "rc-lookahead=0",
                 "aq-strength=" + used["aq"].split(":")[1], "deadzone-inter=" + used["deadzone"].split(",")[0],
                 "deblock=" + ",".join(used["deblock"].split(":")[1:]),
                 "partitions=" + ",".join(name for name, bit in PARTITIONS.items() if int(used["analyse"].split(":")[1], 16) & bit)]
    return "-c:v libx264 -preset superfast -x264-params " + ":".join(settings)


def against_medium(table: Table, name: str, scene: Json, target: float) -> None:
    frames = 60 * scene["duration"]
    ours = run(f"parallax render {write('s.json', scene)} -o ours.mp4 --quiet")
    peer = run(piped("s.json", f"{TO_YUV} {MEDIUM} peer.mp4"))
    our_psnr = psnr("ours.mp4", "parallax render s.json -o - --quiet")
    peer_psnr = psnr("peer.mp4", piped("s.json", f"{TO_YUV} -f yuv4mpegpipe -"))
    ratio = peer.seconds / ours.seconds
    size = size_of("ours.mp4") / size_of("peer.mp4")
    table.row(name, f"{frames / ours.seconds:.0f} / {frames / peer.seconds:.0f}", f"{ratio:.1f}×",
              f"{our_psnr.mean:.1f} / {peer_psnr.mean:.1f}", f"{our_psnr.worst:.1f} / {peer_psnr.worst:.1f}",
              f"{size:.2f}×", f"{ours.megabytes:.0f}", f"{target:g}×",
              met=ratio >= target and our_psnr.mean >= peer_psnr.mean and size <= 1.5 and ours.megabytes < 500)


def video() -> None:
    table = Table("Scene to MP4, ours / pixman piped to ffmpeg (libx264 medium, CRF 18)", "scene", "fps", "ratio",
                  "PSNR", "worst frame", "bytes", "MB", "target")
    for name, files in art_sets().items():
        against_medium(table, name, pan(files, 8), 7)
    for name, files in art_sets().items():
        against_medium(table, f"{name}, 25 px a frame", pan(files, 4, (25, 0)), 4)


def quality() -> None:
    table = Table("The examples, whole, ours / libx264 medium, CRF 18, on our y4m", "scene", "PSNR", "worst frame",
                  "rise after a B-frame", "bytes")
    for path in sorted((ROOT / "scenes").glob("*.json")):
        render = f"parallax render '{path}' --quiet -o"
        run_once(f"{render} ours.mp4 && ffmpeg -v error -y -i ours.mp4 -an -c copy silent.mp4")
        run_once(f"{render} - | ffmpeg -v error -y -i - {MEDIUM} peer.mp4")
        ours, peer = (psnr(video, f"{render} -") for video in ("silent.mp4", "peer.mp4"))
        size = size_of("silent.mp4") / size_of("peer.mp4")
        table.row(path.stem, f"{ours.mean:.1f} / {peer.mean:.1f}", f"{ours.worst:.1f} / {peer.worst:.1f}",
                  f"{ours.pulse:.1f} / {peer.pulse:.1f}", f"{size:.2f}×", met=ours.mean >= peer.mean and size <= 1.5)


def encoder() -> None:
    name, files = usual_art()
    table = Table(f"Where an MP4's time goes, on {name}", "comparison", "measured", "target")
    ours = run(f"parallax render {write('s.json', pan(files, 8))} -o ours.mp4 --quiet")
    settings = x264_settings_of("ours.mp4")
    peer = run(piped("s.json", f"{TO_YUV} {settings} peer.mp4")).seconds
    table.row("against the peer with our x264 settings", f"{peer / ours.seconds:.1f}× the speed", "2.5×", met=peer >= 2.5 * ours.seconds)
    run_once("parallax render s.json -o x.y4m --quiet")
    alone = run(f"ffmpeg -v error -y -i x.y4m {settings} alone.mp4").seconds
    Path("x.y4m").unlink()
    table.row("against libx264 alone on our y4m", f"{ours.seconds / alone:.2f}× the time", "at most 1.2×", met=ours.seconds <= 1.2 * alone)
    longer, longest = (run_once(f"parallax render s.json -o ours.mp4 --quiet --duration {seconds}") for seconds in (40, 120))
    table.row("memory for 8 s, 40 s and 120 s", f"{ours.megabytes:.0f}, {longer.megabytes:.0f} and {longest.megabytes:.0f} MB",
              "flat", met=longest.megabytes < 1.15 * ours.megabytes)
    short, long = (run_once(f"parallax render s.json -o x.hashes --quiet --size 320x180 --duration {seconds}") for seconds in (17, 1667))
    table.row("memory for 1,000 and 100,000 small frames", f"{short.megabytes:.0f} and {long.megabytes:.0f} MB", "flat", met=long.megabytes < 1.15 * short.megabytes)


def frames() -> None:
    table = Table("Scene to PNG, ours / the peer", "scene", "fps", "ratio", "bytes", "MB", "target")
    for name, files in art_sets().items():
        ours = run(f"parallax render {write('s.json', pan(files, 4))} -o ours/ --quiet", before="rm -rf ours")
        peer = run(piped("s.json", "-pix_fmt rgb24 -pred up -compression_level 1 peer/%05d.png"), before="rm -rf peer; mkdir peer")
        ratio = peer.seconds / ours.seconds
        size = size_of("ours") / size_of("peer")
        table.row(name, f"{240 / ours.seconds:.0f} / {240 / peer.seconds:.0f}", f"{ratio:.1f}×", f"{size:.2f}×",
                  f"{ours.megabytes:.0f}", "6×", met=ratio >= 6 and size <= 1.1)
    name, files = usual_art()
    ours = run(f"parallax render {write('s.json', pan(files, 1))} -o ours.png --quiet")
    peer = run(f"/usr/bin/python3 '{ROOT}/tests/bench/pygame_still.py' peer.png " + " ".join(f"'{file}'" for file in files))
    table.row(f"one still of {name}, against pygame", f"{1000 * ours.seconds:.0f} / {1000 * peer.seconds:.0f} ms",
              f"{peer.seconds / ours.seconds:.1f}×", f"{size_of('ours.png') / size_of('peer.png'):.2f}×",
              f"{ours.megabytes:.0f}", "3×", met=peer.seconds >= 3 * ours.seconds and size_of("ours.png") <= size_of("peer.png"))
    stream_ms, stream_bytes, stb_ms, stb_bytes = map(float, subprocess.check_output(["png_encoders", "ours.png"]).split())
    table.row("the encoder for sequences, against stb_image_write", f"{stream_ms:.1f} / {stb_ms:.1f} ms",
              f"{stb_ms / stream_ms:.1f}×", f"{stream_bytes / stb_bytes:.2f}×", "", "1.25×", met=stb_ms >= 1.25 * stream_ms)
