"""Long and busy mixes to WAV, beside the same mix as one ffmpeg filter graph."""

from inputs import ROOT, Json, write
from measure import Table, run, run_once

MUSIC = ROOT / "scenes/art/theme.ogg"
HIT = ROOT / "scenes/art/impact.ogg"


def mix(seconds: int, **keys: float) -> Json:
    """Looping music, ducked under a hit every four seconds."""
    hits = [{"name": "hit", "file": str(HIT), "at": at} for at in range(1, seconds, 4)]
    music = {"file": str(MUSIC), "loop": True, "duck": {"under": "hit"}}
    return {"duration": seconds, "fps": 1, "audio": [music, *hits]} | keys


def peer(seconds: int, last: str) -> str:
    graph = ("[0]aresample=48000[music];[1]asplit[key][hits];[music][key]sidechaincompress[ducked];"
             f"[ducked][hits]amix=normalize=0,{last}")
    return (f"ffmpeg -v error -y -stream_loop -1 -i {MUSIC} -stream_loop -1 -i hit.wav -filter_complex '{graph}' "
            f"-t {seconds} -ar 48000 peer.wav")


def sound() -> None:
    table = Table("Ducked music to WAV, ours / ffmpeg", "mix", "times real time", "ratio", "MB", "target")
    run_once(f"ffmpeg -v error -y -i {HIT} -af adelay=1000,apad -t 4 -ar 48000 -ac 2 hit.wav")
    cases = [("5 minutes, 75 sounds", 300, mix(300), "alimiter", 0.5),
             ("an hour, 900 sounds", 3600, mix(3600), "alimiter", 0.5),
             ("5 minutes at -14 LUFS", 300, mix(300, loudness=-14), "loudnorm=I=-14:TP=-1", 1)]
    for name, seconds, scene, last, target in cases:
        ours = run(f"parallax render {write('s.json', scene)} -o ours.wav --quiet")
        theirs = run(peer(seconds, last))
        ratio = theirs.seconds / ours.seconds
        table.row(name, f"{seconds / ours.seconds:.0f} / {seconds / theirs.seconds:.0f}", f"{ratio:.1f}×",
                  f"{ours.megabytes:.0f}", f"{target:g}×, under 100 MB", met=ratio >= target and ours.megabytes < 100)
    run_once("rm ours.wav peer.wav")
