#include "media/image/image_reader.h"
#include "media/test_frames.h"
#include "media/video/join.h"
#include "media/video/video_reader.h"
#include "sound/track.h"

namespace parallax::test {
namespace {

// To FFmpeg, these look like a protocol, a numbered sequence, a glob and a URL's query.
TEST(OddNames, WorkForEveryOutputAndForReadingItBack) {
  const Workspace work;
  const auto named = [&](const std::string& ending) {
    return work / "http:%03d 山" / ("pipe:1 5% é*?#" + ending);
  };
  const SoundSource silence = [](int64_t first, const RoundTrip&) { return Track().play(first); };
  TestFrames source({16, 16}, 4);
  source.frame_rate = {25, 1};
  for (const char* ending : {"%d.mp4", "%d.webm", "%d.mov", "%d.mkv", "%d.gif", "%d.y4m"}) {
    write_frames(source, {.path = named(ending), .audio = silence});
    EXPECT_EQ(count_video_frames(named(ending)), 4) << ending;
  }
  for (const auto& [output, frame] :
       {std::pair{".png", ".png"}, {"/", "/00000.png"}, {"%02d.png", "00.png"}}) {
    write_frames(source, {.path = named(output)});
    EXPECT_EQ(compare(read_image(named(frame)), draw_frame(source, 0)).most, 0) << output;
  }
  for (const std::string extension : {".mp4", ".hashes"}) {
    write_frames(source, {.path = named("part" + extension), .shard = Shard{1, 1, "山 %d"}});
    EXPECT_EQ(join_parts({named("part" + extension)}, {.path = named(extension)}).frames, 4);
  }
}

}  // namespace
}  // namespace parallax::test
