#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "media/audio/samples.h"
#include "media/output/frame_runs.h"
#include "media/output/platform.h"
#include "pixel/frame_source.h"

namespace parallax {

class FrameIndex;

enum class Quality { kDraft, kStandard, kHigh, kLossless };

// Part `index` of `count` of a render, counted from 1.
struct Shard {
  int index = 1;
  int count = 1;
  // The same for all parts of one render, and different for any other render.
  std::string render;
};

// Where and how frames are written.
struct Output {
  fs::path path;
  Quality quality = Quality::kStandard;
  int threads = 1;
  // The frames of the whole scene, of which the frame source may be a selection.
  int64_t scene_frames = 0;
  // The scene's sound. A video gets the part that goes with its frames, if they are consecutive.
  SoundSource audio;
  // The site whose stream settings an MP4 follows. Size and rate are the frame source's.
  const Platform* platform = nullptr;
  // Writes only one part of the frame source, without sound. Other runs write the rest, and may share a
  // folder.
  std::optional<Shard> shard;
  // Saves listing the folder, if many sequences of frames share it.
  FrameIndex* frame_index = nullptr;
  // Receives anything that the user should be told.
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

// Those that pick a format, such as ".mp4".
std::vector<std::string> output_extensions();

// Fails unless the name picks a format.
void check_output_name(const fs::path& path);

// Fails as write_frames would before its first frame, but writes nothing.
void check_output(const FrameSource& source, const Output& output);

// Whether the name picks a still, which shows only the frame source's first frame.
bool is_still(const fs::path& path);

// Whether the name picks a format that has sound.
bool holds_sound(const fs::path& path);

// Whether the name picks a format that has only sound, so that no frame is drawn.
bool is_sound_only(const fs::path& path);

// Whether the name picks a video or an animation.
bool takes_poster(const fs::path& path);

// The files that are there now and that this output stands for: the one file, or the frames of a sequence.
std::vector<fs::path> existing_files(const fs::path& path, FrameIndex* index = nullptr);

// The frames that write_frames writes: all of them, a still's one, or a shard's share.
FrameRange frames_to_write(const FrameSource& source, const Output& output);

// Writes the frame source in the format that the path's name picks, whole or not at all.
void write_frames(const FrameSource& source, const Output& output);

}  // namespace parallax
