#pragma once

#include "scene/sound.h"
#include "sound/track.h"

// The tracks of the two things in a scene that play files. Each is in its own time, with its gain applied.
namespace parallax {

class Problems;

// Time 0 is the sound's `at`. A file that cannot be played is a problem, at its place in the scene.
Track track_of(const Sound& sound, Problems& problems);

// Time 0 is the layer's `from`. The track is empty if the clip has no sound, or is muted.
Track track_of(const Video& video, Problems& problems);

}  // namespace parallax
