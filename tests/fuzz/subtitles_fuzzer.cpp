#include "fuzz/fuzz.h"

void parallax::fuzz(const std::string& bytes) {
  saved("cues.srt", bytes);
  draw_scene("scene.json",
             R"({"duration": 1, "layers": [{"subtitles": {"file": "cues.srt", "reveal": {}}}]})");
}
