#include "scene/read/readers.h"

namespace parallax {
namespace {

void read_file_name(const Node& node, Video& video) { video.file = {{node.path(), node.location()}}; }

void read_gain(Fields& fields, Video& video) {
  fields.optional("gain", [&](const Node& n) { video.gain = read_animated_number(n, {0, limits::kGain}); });
}

// All but the gain.
void read_playing(Fields& fields, Video& video) {
  fields.optional("fps", [&](const Node& n) { video.rate = read_rate(n); });
  fields.number("start", video.start, kSeconds);
  fields.number("speed", video.speed, {1 / limits::kClipSpeed, limits::kClipSpeed});
  fields.boolean("loop", video.loop);
  fields.ignore("gain");
}

Video read_file_or_object(const Node& node) {
  Video video;
  if (!node.is<Json::Object>()) {
    read_file_name(node, video);
    return video;
  }
  Fields::read(node, [&](Fields& fields) {
    fields.required("file", [&](const Node& n) { read_file_name(n, video); });
    read_playing(fields, video);
  });
  return video;
}

double seconds_left(const Video& video, const Reading& reading) {
  double length = 0;
  try {
    length = reading.clip_seconds(video);
  } catch (const Error& error) {
    video.file.location.fail("{}", error.what());
  }
  if (video.start >= length) {
    video.file.location.fail(R"("start" is past the end of this {:g} s clip; lower it)", length);
  }
  return (length - video.start) / video.speed;
}

}  // namespace

Content read_video(const Node& node, ReadContext&) {
  Video video = read_file_or_object(node);
  if (node.is<Json::Object>()) Fields::read_some(node, [&](Fields& fields) { read_gain(fields, video); });
  return video;
}

void read_video_shot(Fields& fields, Shot& shot, const Reading& reading, Size frame) {
  const Node& node = fields.node();
  if (node.has("scene")) {
    node.location().fail(R"(a shot shows a "scene" or a "video", but this has both; make a shot for each)");
  }
  Video video;
  fields.required("video", [&](const Node& n) { video = read_file_or_object(n); });
  read_playing(fields, video);
  fields.optional("crop", [&](const Node& n) { video.crop = read_crop(n); });
  if (!fields.number("duration", shot.duration, kSomeSeconds) && !node.problems().any()) {
    shot.duration = seconds_left(video, reading);
  }
  Scene scene{frame};
  scene.background = kClear;
  scene.duration = scene.loop_duration = shot.duration;
  scene.location = scene.camera.location = node.location();
  Layer& layer = scene.layers.emplace_back();
  layer.content = std::move(video);
  layer.location = node.location();
  layer.screen_space = true;
  layer.fit = Fit::kCover;
  layer.align = Vec2{0.5, 0.5};
  shot.scene = std::make_shared<const Scene>(std::move(scene));
}

void read_video_shot_gain(const Node& node, Shot& shot) {
  Scene scene = *shot.scene;
  Video& video = std::get<Video>(scene.layers.front().content);
  Fields::read_some(node.from_time(shot.at), [&](Fields& fields) {
    fields.optional("video", [&](const Node& n) {
      if (n.is<Json::Object>()) Fields::read_some(n, [&](Fields& inner) { read_gain(inner, video); });
    });
    read_gain(fields, video);
  });
  shot.scene = std::make_shared<const Scene>(std::move(scene));
}

}  // namespace parallax
