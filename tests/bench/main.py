"""Times parallax beside its peers, whole process against whole process. scripts/bench runs this."""

import os
import sys
import tempfile

from art import art
from compositing import compositing, examples, scaling, sweep
from cores import cores
from features import features, formats
from footage import footage
from growth import growth
from measure import Table
from outputs import encoder, frames, quality, video
from sound import sound
from titles import titles
from workflows import batches, diff

GROUPS = {group.__name__: group
          for group in (compositing, video, quality, frames, encoder, scaling, cores, sweep, features, formats, examples,
                        batches, diff, art, growth, titles, sound, footage)}


def main(names: list[str]) -> None:
    if not set(names) <= set(GROUPS):
        raise SystemExit(f"usage: scripts/bench [{' | '.join(GROUPS)}]...")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names or GROUPS:
            GROUPS[name]()
    print(f"\nMissed: {'; '.join(Table.missed)}" if Table.missed else "\nEvery target was met.")


main(sys.argv[1:])
