#include "media/audio/audio.h"

#include <fmt/format.h>

#include <cstring>

#include "media/audio/audio_reader.h"
#include "media/test_frames.h"
#include "media/video/join.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;

constexpr int kRate = 48000;
constexpr const char* kClickAtHalf = "0.8*exp(-pow((t-0.5)*4000,2))";

class AudioTest : public testing::Test {
 protected:
  // Makes mono files of an expression in t, and returns the first.
  fs::path make(const std::string& names, const std::string& level, double seconds = 1, int rate = kRate) {
    const Outcome made = work.run(fmt::format(
        "ffmpeg -v error -f lavfi -i \"aevalsrc='{}':s={},atrim=0:{}\" {}", level, rate, seconds, names));
    EXPECT_EQ(made.err, "");
    return work / names.substr(0, names.find(' '));
  }

  // The left channel, as the ffmpeg program decodes it.
  std::vector<float> listen(const std::string& name) {
    const std::string bytes = work.run("ffmpeg -v error -i " + name + " -af 'pan=mono|c0=c0' -f f32le -").out;
    std::vector<float> samples(bytes.size() / 4);
    std::memcpy(samples.data(), bytes.data(), 4 * samples.size());
    return samples;
  }

  std::vector<float> mix(std::vector<AudioClip> clips, int seconds, const std::string& name = "out.mov",
                         const Platform* platform = nullptr) {
    TestFrames source({16, 16}, 10 * seconds);
    source.frame_rate = {10, 1};
    write_frames(source, {.path = work / name, .audio = std::move(clips), .platform = platform});
    return listen(name);
  }

  // The time of the loudest sample within a tenth of a second of `near`.
  static double peak_near(const std::vector<float>& samples, double near) {
    const auto at = [&](double t) {
      return samples.begin() + std::min<int64_t>(std::lround(t * kRate), std::ssize(samples));
    };
    return static_cast<double>(std::max_element(at(near - 0.1), at(near + 0.1)) - samples.begin()) / kRate;
  }

  Workspace work;
};

TEST_F(AudioTest, AClickFromEachKindOfFileLandsOnTime) {
  make("a.wav a.mp3 a.ogg a.flac a.m4a a.opus", kClickAtHalf, 1, 44100);
  std::vector<AudioClip> clips;
  for (const char* name : {"a.wav", "a.mp3", "a.ogg", "a.flac", "a.m4a", "a.opus"}) {
    clips.push_back({.file = work / name, .at = static_cast<double>(clips.size()), .start = 0.2});
  }
  const std::vector<float> samples = mix(clips, 6);
  ASSERT_EQ(samples.size(), 6U * kRate);
  for (int i = 0; i < 6; ++i) EXPECT_NEAR(peak_near(samples, i + 0.3), i + 0.3, 0.0001) << clips[i].file;
}

TEST_F(AudioTest, AClickLandsOnTimeInEachKindOfVideo) {
  const AudioClip click{.file = make("a.wav", kClickAtHalf), .at = 1};
  for (const char* name : {"a.mp4", "a.webm", "a.mov", "a.mkv", "upload.mp4"}) {
    const std::vector<float> samples =
        mix({click}, 2, name, name[0] == 'u' ? &platform_named("youtube") : nullptr);
    EXPECT_NEAR(peak_near(samples, 1.5), 1.5, 0.0005) << name;
    EXPECT_EQ(
        work
            .run(fmt::format(
                "ffprobe -v error -select_streams v -of csv=p=0 -show_entries stream=start_time {}", name))
            .out,
        "0.000000\n")
        << name;
    // AAC decodes in whole blocks; the container has the true length.
    EXPECT_NEAR(static_cast<double>(samples.size()), 2 * kRate, extension_of(name) == ".mp4" ? 1024 : 0)
        << name;
  }
  for (const std::string name : {"a.mp4", "upload.mp4"}) {
    EXPECT_EQ(work.run("ffprobe -v error -of csv=p=0 -show_entries stream=start_time,duration " + name).out,
              "0.000000,2.000000\n0.000000,2.000000\n")
        << name;
  }
}

TEST_F(AudioTest, ShortAndLongLoopsKeepTime) {
  const std::vector<float> samples =
      mix({{.file = make("short.wav", kClickAtHalf), .start = 0.25, .duration = 3, .loop = true},
           {.file = make("long.wav", kClickAtHalf, 11, 8000), .at = 4, .loop = true}},
          16);
  for (const double time : {0.25, 1.0, 1.75, 2.5, 4.5, 15.5}) {
    EXPECT_NEAR(peak_near(samples, time), time, 0.00003);
  }
  EXPECT_EQ(samples[kRate * 13 / 4], 0);
}

TEST_F(AudioTest, GainAndFadesShapeAClipThatTheSceneCutsShort) {
  const std::vector<float> samples =
      mix({{.file = make("a.wav", "0.8", 9), .at = 1, .gain = 0.5, .fade_in = 1, .fade_out = 2}}, 5);
  const std::pair<double, double> levels[] = {{0.9, 0}, {1.5, 0.2}, {2.5, 0.4}, {4, 0.2}, {4.9999, 0}};
  for (const auto& [time, level] : levels) {
    EXPECT_NEAR(samples.at(std::lround(time * kRate)), level, 0.001) << time;
  }
}

TEST_F(AudioTest, ALoudMixIsTurnedDownRatherThanClipped) {
  const fs::path tone = make("a.wav", "0.8*sin(2*PI*500*t)", 3);
  const std::vector<float> samples =
      mix({{.file = tone}, {.file = tone, .at = 1, .duration = 0.5, .gain = 3}}, 3);
  EXPECT_LT(std::ranges::max(samples), 0.9);
  // The wave's shape is kept: 8 samples into its 96, a sine is at half its peak.
  EXPECT_NEAR(samples[kRate * 5 / 4 + 8], 0.445, 0.002);
  for (const int time : {kRate / 2, kRate * 29 / 10}) EXPECT_NEAR(samples[time + 24], 0.8, 0.001);
}

TEST_F(AudioTest, ASelectionAndItsJoinedShardsGetTheirStretchOfTheSound) {
  TestFrames source({16, 16}, 60);
  source.first_number = 120;
  Output output{.path = work / "whole.mp4",
                .scene_frames = 600,
                .audio = {{.file = make("a.wav", kClickAtHalf), .at = 1.8}}};
  write_frames(source, output);
  EXPECT_NEAR(peak_near(listen("whole.mp4"), 0.3), 0.3, 0.0005);
  for (const int index : {1, 2}) {
    output.path = work / fmt::format("{}.mp4", index);
    output.shard = {index, 2};
    write_frames(source, output);
  }
  join_parts({work / "1.mp4", work / "2.mp4"}, {.path = work / "joined.mp4", .audio = output.audio});
  EXPECT_TRUE(listen("joined.mp4") == listen("whole.mp4"));
}

TEST_F(AudioTest, ALoopOfEachKindOfFileKeepsTime) {
  make("a.wav a.mp3 a.ogg a.flac a.m4a a.opus", kClickAtHalf, 1.5, 44100);
  for (const char* name : {"a.wav", "a.mp3", "a.ogg", "a.flac", "a.m4a", "a.opus"}) {
    EXPECT_NEAR(peak_near(mix({{.file = work / name, .loop = true}}, 4), 3.5), 3.5, 0.0001) << name;
  }
}

TEST_F(AudioTest, TagsAndPaddingAroundTheSoundChangeNothing) {
  using namespace std::string_literals;
  make("a.wav a.mp3 a.ogg a.flac a.m4a a.aac", "random(0)-0.5", 0.3);
  const std::string front = "ID3\3\0\0\0\0\0\x20"s + std::string(32, '\0');
  const std::string back = "TAG" + std::string(124, ' ') + "\xff";
  const auto expect_same = [&](const std::string& name, const std::string& before, const std::string& after) {
    const fs::path tagged = work.write(fmt::format("{}-{}-{}", before.size(), after.size(), name),
                                       before + work.read(name) + after);
    EXPECT_EQ(samples_in_file(tagged), samples_in_file(work / name)) << tagged;
  };
  for (const char* name : {"a.mp3", "a.flac", "a.aac"}) expect_same(name, front, back);
  for (const char* name : {"a.wav", "a.ogg", "a.m4a"}) expect_same(name, "", back);
  expect_same("a.mp3", "", std::string(100, '\0'));
  expect_same("a.mp3", "", "LYRICSBEGININD0000210000021LYRICS200" + back);
}

TEST_F(AudioTest, JoinedMp3sPlayWhole) {
  using namespace std::string_literals;
  make("a.mp3 -write_id3v1 1 -metadata title=A tagged.mp3", kClickAtHalf, 1, 44100);
  make("b.mp3 -id3v2_version 0 bare.mp3", kClickAtHalf, 2);
  // A cover picture is full of bytes that look like the start of a frame.
  std::string cover = "ID3\3\0\0\0\0\x20\0"s;
  for (int i = 0; i < 1024; ++i) cover += "\xff\xfb\x90\x64";
  work.write("cover.mp3", cover + work.read("bare.mp3"));
  for (const std::string first : {"a.mp3", "tagged.mp3"}) {
    for (const std::string second : {"b.mp3", "bare.mp3", "cover.mp3"}) {
      SCOPED_TRACE(first + " " + second);
      const std::string bytes = work.read(first) + work.read(second);
      const fs::path joined = work.write(first + second, bytes);
      // Each file may keep the silence with which its encoder padded it.
      EXPECT_NEAR(static_cast<double>(samples_in_file(joined)) / kRate, 3.05, 0.05);
      const fs::path cut = work.write("cut-" + first + second, bytes.substr(0, bytes.size() - 1000));
      EXPECT_THAT(error_of([&] { samples_in_file(cut); }), HasSubstr("cut off"));
    }
  }
  const std::vector<float> samples = mix({{.file = work / "tagged.mp3cover.mp3"}}, 3);
  EXPECT_NEAR(peak_near(samples, 0.5), 0.5, 0.001);
  EXPECT_NEAR(peak_near(samples, 1.5), 1.52, 0.02);
}

TEST_F(AudioTest, ADamagedOggOrFlacIsAnError) {
  make("a.ogg a.flac", "random(0)-0.5", 3);
  for (const std::string name : {"a.ogg", "a.flac"}) {
    std::string bytes = work.read(name);
    bytes[bytes.size() / 2] ^= 1;
    EXPECT_THAT(error_of([&] { samples_in_file(work.write(name, bytes)); }), HasSubstr("damaged")) << name;
  }
}

TEST_F(AudioTest, OddNamesAndPipedWavWorkButPlaylistsDoNot) {
  make("a.wav", "0.5");
  work.run("ffmpeg -v error -i a.wav -f wav - | cat > 'http:%d é.wav'");
  EXPECT_NEAR(mix({{.file = work / "http:%d é.wav"}}, 1).at(100), 0.5, 0.001);
  for (const char* list : {"ffconcat version 1.0\nfile a.wav\n",
                           "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.wav\n#EXT-X-ENDLIST\n"}) {
    EXPECT_THAT(error_of([&] { check_audio({{.file = work.write("list.m3u8", list)}}); }),
                HasSubstr("not an MP3"));
  }
  EXPECT_THAT(error_of([&] { check_audio({{.file = work / "none.mp3"}}); }),
              HasSubstr("none.mp3: cannot read"));
  EXPECT_THAT(error_of([&] { check_audio({{.file = work / "a.wav", .start = 2}}); }),
              HasSubstr("lasts only 1.000 s"));
}

TEST_F(AudioTest, RealMusicPlays) {
  SKIP_WITHOUT_DATA();
  EXPECT_GT(std::ranges::max(mix({{.file = data_dir() / "music/country.mp3", .start = 10}}, 2, "a.mp4")),
            0.05);
}

}  // namespace
}  // namespace parallax::test
