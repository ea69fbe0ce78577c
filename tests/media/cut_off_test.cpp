// Cuts files of every format that we read at many lengths.
#include <fmt/format.h>

#include <random>

#include "base/hash.h"
#include "base/limits.h"
#include "media/audio/audio_reader.h"
#include "media/image/image_reader.h"
#include "media/image/svg.h"
#include "media/video/video_reader.h"
#include "paint/text/font.h"
#include "support/workspace.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

Digest digest_of(const RgbaImage& image) {
  return parallax::digest_of({reinterpret_cast<const char*>(image.row(0)), 4 * image.area()});
}

Digest read_picture(const fs::path& path) { return digest_of(read_image(path)); }

Digest read_drawing(const fs::path& path) {
  Image image({4, 4});
  Svg(read_file(path, limits::kAssetBytes), path).draw(image.view(), {1, 1}, {});
  return parallax::digest_of({reinterpret_cast<const char*>(image.row(0)), 4 * image.area()});
}

Digest read_sound(const fs::path& path) {
  AudioReader reader(path);
  Hasher hasher;
  for (std::vector<Stereo> samples; reader.read(samples); samples.clear()) {
    hasher.add(samples.data(), samples.size() * sizeof(Stereo));
  }
  return hasher.digest();
}

Digest read_video(const fs::path& path) {
  VideoReader reader(path);
  Digest digest;
  while (const auto frame = reader.next()) digest = key_of(digest, digest_of(*frame));
  return digest;
}

Digest read_font(const fs::path& path) {
  const std::string bytes = read_file(path, limits::kAssetBytes);
  Font::faces_of(bytes, path);
  Digest digest;
  for (const Font::Shaped& shaped : Font(bytes, nullptr, 0, {}).shape({.line = u"AVЖ", .end = 3})) {
    digest = key_of(digest, shaped.advance, shaped.glyph->outline.points().size());
  }
  return digest;
}

class CutOff : public testing::Test {
 protected:
  void make(const std::string& source, const std::string& outputs) {
    ASSERT_EQ(work.run(fmt::format("ffmpeg -v error -f lavfi -i '{}' {}", source, outputs)).err, "");
  }

  // Every cut file must be refused by name, unless all that it lost is a footer. Files named open.* state
  // no length, so they may also end between two frames: then one more byte must be refused.
  void cut_every_file(Digest (*read)(const fs::path&)) {
    const std::vector<std::string> names = work.list();
    ASSERT_FALSE(names.empty());
    for (const std::string& name : names) {
      const std::string bytes = work.read(name);
      const Digest whole = read(work / name);
      const auto is_misread = [&](size_t length) {
        const fs::path cut = work.write("cut-" + name, bytes.substr(0, length));
        Digest seen = whole;
        const std::string error = error_of([&] { seen = read(cut); });
        EXPECT_THAT(error, testing::AnyOf("no error", HasSubstr(cut.string())));
        return seen != whole;
      };
      std::mt19937 random(1);
      for (size_t i = 0; i < 48; ++i) {
        // Half of the cuts are near the end, where they are hardest to notice.
        const size_t length =
            i % 2 == 0 ? random() % bytes.size() : bytes.size() - 1 - i * i / 16 % bytes.size();
        EXPECT_FALSE(is_misread(length) && (!name.starts_with("open.") || is_misread(length + 1)))
            << name << " cut at " << length << " of " << bytes.size();
      }
    }
  }

  Workspace work;
};

TEST_F(CutOff, Images) {
  make("testsrc=s=37x29:d=0.04",
       "a.png -flags +ildct interlaced.png a.jpg a.webp -lossless 1 exact.webp a.gif a.bmp runs.tga -rle 0 "
       "a.tga");
  cut_every_file(read_picture);
}

TEST_F(CutOff, Svg) {
  work.write("a.svg",
             R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><g><rect width="2" height="2"/></g>
                         <rect x="3" width="1" height="1"/></svg>)");
  cut_every_file(read_drawing);
}

TEST_F(CutOff, Sounds) {
  make("anoisesrc=d=0.3:seed=1",
       "a.wav -rf64 always rf64.wav a.mp3 -write_xing 0 open.mp3 a.ogg a.opus a.flac open.aac a.m4a "
       "-movflags faststart fast.m4a a.mka -live 1 open.webm");
  cut_every_file(read_sound);
}

TEST_F(CutOff, Videos) {
  make("testsrc=s=32x16:d=0.4,format=yuv420p",
       "a.mp4 -movflags faststart a.mov -g 4 -movflags frag_keyframe+empty_moov open.mp4 a.mkv a.webm "
       "-live 1 open.webm a.gif open.y4m");
  cut_every_file(read_video);
}

const fs::path kRoboto = "/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf";

TEST_F(CutOff, Fonts) {
  if (!fs::exists(kRoboto)) GTEST_SKIP() << "Roboto is not installed";
  fs::copy(kRoboto, work / "a.otf");
  cut_every_file(read_font);
}

}  // namespace
}  // namespace parallax::test
