#include "scene/read/readers.h"

namespace parallax {

std::vector<Sound> read_audio(const Node& node) {
  std::vector<Sound> audio;
  node.described_in("trailers.md").each(0, limits::kSounds, [&](const Node& item) {
    Sound& sound = audio.emplace_back();
    Fields::read(item, [&](Fields& fields) {
      fields.required("file", [&](const Node& n) { sound.file = {n.path(), n.location()}; });
      fields.number("at", sound.at, kSeconds);
      fields.number("start", sound.start, kSeconds);
      fields.optional("duration", [&](const Node& n) { sound.duration = n.number(kSomeSeconds); });
      fields.boolean("loop", sound.loop);
      fields.number("gain", sound.gain, {0, limits::kGain});
      fields.number("fade_in", sound.fade_in, kSeconds);
      fields.number("fade_out", sound.fade_out, kSeconds);
    });
  });
  return audio;
}

}  // namespace parallax
