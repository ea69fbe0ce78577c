#pragma once

#include "sound/track.h"

// Tracks one after another: files, playlists and loops.
namespace parallax {

// Plays each track from its time 0 to its end, with no gap between them. A seam that would click is faded
// over, and so is an abrupt end. A seam that is smooth, as in a file that was made to loop, is left as it is.
Track spliced(std::vector<Track> tracks, bool loop);

// Plays the track's first `period` seconds again and again, with seams like those of spliced().
Track repeated(Track track, double period);

// As spliced(), but each track begins `overlap` samples before the last one ends, and they fade at equal
// power. Each must be as long as its overlaps together.
Track crossfaded(const std::vector<Track>& tracks, int64_t overlap, bool loop);

// For a track that is heard from time 0: fades it in if that cuts into a sound.
Track with_clean_start(Track track);

}  // namespace parallax
