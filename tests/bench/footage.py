"""Trailers that show video, at 1080p60. The clips are the example scenes, recorded as a screen recorder would."""

import shutil
import subprocess
from pathlib import Path

from inputs import ROOT, Json, pan, usual_art, write
from measure import Table, psnr, run, run_once, size_of
from outputs import MEDIUM, TO_YUV

FFMPEG = "ffmpeg -v error -y"
RECORDER = "-c:v libx264 -preset veryfast -crf 18 -g 600 -sc_threshold 0 -colorspace bt709"
Y4M = "-f yuv4mpegpipe -"


def record(name: str, example: str, seconds: int) -> None:
    run_once(f"parallax render '{ROOT}/scenes/{example}.json' --size 1920x1080 --fps 60 --duration {seconds} -o - --quiet"
             f" | {FFMPEG} -i - {RECORDER} {name}")


def decoded(command: str) -> int:
    counter = Path(str(shutil.which("peer"))).with_name("libcount_decoded.so")
    log = subprocess.run(["bash", "-c", f"LD_PRELOAD='{counter}' exec {command}"], capture_output=True, text=True, check=True)
    return int(log.stderr.split()[-1])


def against_graph(table: Table, name: str, scene: Json, graph: str, target: float) -> float:
    """Each side's PSNR is against the frames that its own encoder was given. Gives our megabytes."""
    render = f"parallax render {write('s.json', scene)} --quiet -o"
    ours, peer = run(f"{render} ours.mp4"), run(f"{graph} {MEDIUM} peer.mp4")
    our_psnr, peer_psnr = psnr("ours.mp4", f"{render} -").mean, psnr("peer.mp4", f"{graph} {Y4M}").mean
    ratio, size = peer.seconds / ours.seconds, size_of("ours.mp4") / size_of("peer.mp4")
    table.row(name, f"{ratio:.1f}× the speed, {our_psnr:.1f} / {peer_psnr:.1f} dB, {size:.2f}× the bytes",
              f"{target:g}×, no lower PSNR, 1.5× the bytes", met=ratio >= target and our_psnr >= peer_psnr and size <= 1.5)
    return ours.megabytes


def footage() -> None:
    record("a.mp4", "rainy-city", 20)
    record("b.mp4", "mountain-dawn", 4)
    logo = {"size": [400, 120], "duration": 1, "background": "transparent", "layers": [{"text": {"content": "LOGO", "size": 100}}]}
    run_once(f"parallax render {write('logo.json', logo)} -o logo.png --quiet")
    table = Table("Footage, ours against ffmpeg (libx264 medium, CRF 18)", "job", "measured", "target")

    cut: Json = {"shots": [{"video": "a.mp4", "duration": 4}, {"video": "b.mp4", "transition": "fade"}],
                 "layers": [{"image": "logo.png", "position": [60, 60]}]}
    megabytes = against_graph(
        table, "two clips, a fade and a logo", cut,
        f"{FFMPEG} -t 4 -i a.mp4 -i b.mp4 -i logo.png -lavfi 'xfade=duration=0.5:offset=3.5,format=yuv420p[v];[v][2]overlay=60:60'", 2)

    world = write("pan.json", pan(usual_art()[1], 4))
    against_graph(table, "half footage, half parallax", {"shots": [{"video": "a.mp4", "duration": 4}, {"scene": world}]},
                  f"peer {world} raw | {FFMPEG} -t 4 -i a.mp4 -f rawvideo -pix_fmt rgb0 -s 1920x1080 -r 60 -i -"
                  f" -lavfi '[1]{TO_YUV.split()[1]},format=yuv420p,setsar=1[b];[0]setsar=1[a];[a][b]concat' -r 60", 3)

    whole = f"parallax render {write('whole.json', {'shots': [{'video': 'a.mp4'}]})} --quiet -o"
    ratio = run(f"{whole} x.hashes").seconds / run(f"{FFMPEG} -i a.mp4 -f null -").seconds
    table.row("a full-frame clip to .hashes", f"{ratio:.2f}× the time of decoding it", "at most 1.5×", met=ratio <= 1.5)

    shares = [decoded(f"{whole} {output}") / 1200 for output in ("x.hashes", "x.mp4", "x.mp4 --duration 13")]
    shares[2] *= 20 / 13
    table.row("frames decoded for each one shown, with keyframes 10 s apart",
              "{:.2f} to .hashes, {:.2f} to MP4, {:.2f} for 13 s of it".format(*shares), "at most 1.3", met=max(shares) <= 1.3)

    for i in range(24):
        shutil.copy("b.mp4", f"copy{i}.mp4")
    many = {"shots": [{"video": f"copy{i}.mp4", "start": 0.3, "duration": 1.2, "transition": "fade"} for i in range(24)]}
    costs = [megabytes, run_once(f"{whole} x.mp4").megabytes,
             run_once(f"parallax render {write('many.json', many)} -o x.mp4 --quiet").megabytes]
    table.row("memory for two clips, one of 20 s, and 24 clips", "{:.0f}, {:.0f} and {:.0f} MB".format(*costs), "under 800 MB",
              met=max(costs) < 800)
