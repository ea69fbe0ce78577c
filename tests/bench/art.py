"""What colour profiles and deep zooms into an SVG add to a still."""

from pathlib import Path

from inputs import DATA, Json, write
from measure import Cost, Table, run, run_once


def still(layer: Json) -> Cost:
    return run(f"parallax render {write('s.json', {'duration': 1, 'layers': [layer]})} -o x.hashes --at 0 --quiet")


def art() -> None:
    table = Table("Art, in one 1080p frame", "art", "ms", "MB", "plain, ms", "target")

    def row(name: str, layer: Json, plain: Json, most: float) -> None:
        cost, base = still(layer), still(plain)
        table.row(name, f"{1000 * cost.seconds:.0f}", f"{cost.megabytes:.0f}", f"{1000 * base.seconds:.0f}",
                  f"{most}× plain", met=cost.seconds <= most * base.seconds)

    wide = DATA / "profiles-wide-gamut/P3-sRGB-color-ring.png"
    if wide.exists():
        run_once(f"ffmpeg -v error -y -i {wide} -f rawvideo -pix_fmt rgba - | "
                 "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 1000x1000 -i - -pred mixed untagged.png")
        row("a Display P3 picture", {"image": str(wide)}, {"image": "untagged.png"}, 1.5)
    groups = "".join(f'<g opacity="0.5"><circle cx="{i}" cy="{i}" r="90"/><circle r="{5 * i + 1}" fill="teal"/></g>'
                     for i in range(20))
    Path("groups.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 192 108">{groups}</svg>',
                                  encoding="utf-8")
    row("an SVG at 1,000 times the frame's size", {"image": "groups.svg", "scale": 10000},
        {"image": "groups.svg", "scale": 10}, 1.5)
