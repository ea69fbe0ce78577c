// Sound files on their way in, and the outputs that carry the mix.
#include "base/maths.h"
#include "media/audio/audio_reader.h"
#include "sound/listening.h"

namespace parallax::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

Signal noise() {
  return [](double t) { return maths::random(1, to_samples(t)) - 0.5; };
}

class SoundFiles : public SoundTest {
 protected:
  void encode(const Signal& signal, double seconds, const std::string& outputs, int rate = kSampleRate) {
    make("source.wav", signal, seconds, rate);
    output_of("ffmpeg -v error -i source.wav " + outputs);
  }
};

TEST_F(SoundFiles, EachKindStartsAndLoopsOnTime) {
  encode(click_at(0.5), 1.5, "a.wav a.mp3 a.ogg a.flac a.m4a a.opus", 44100);
  for (const std::string name : {"a.wav", "a.mp3", "a.ogg", "a.flac", "a.m4a", "a.opus"}) {
    const Heard heard =
        mix(R"("duration": 4, "audio": [{"at": 1, "start": 0.2, "loop": true, "file": ")" + name + "\"}]");
    EXPECT_THAT(heard.clicks(), times_near({1.3, 2.6, 3.9}, 0.0001)) << name;
  }
}

TEST_F(SoundFiles, AClickLandsOnTimeInEachKindOfOutput) {
  make("a.wav", click_at(0.5), 1);
  write_scene(R"("duration": 2, "audio": [{"file": "a.wav", "at": 1}])");
  output_of(R"(for kind in mp4 webm mov mkv wav; do parallax render s.json -o out.$kind; done
               parallax render s.json -o upload.mp4 --for youtube --size 16x16)");
  for (const std::string name : {"out.mp4", "out.webm", "out.mov", "out.mkv", "out.wav", "upload.mp4"}) {
    const Heard heard = listen(name);
    EXPECT_THAT(heard.clicks(), times_near({1.5}, 0.0005)) << name;
    // AAC decodes in whole blocks; the container has the true length.
    EXPECT_NEAR(static_cast<double>(heard.samples.size()), 2 * kSampleRate, name.ends_with(".mp4") ? 1024 : 0)
        << name;
    EXPECT_EQ(
        output_of("ffprobe -v error -select_streams v -of csv=p=0 -show_entries stream=start_time " + name),
        name == "out.wav" ? "" : "0.000000\n")
        << name;
  }
  for (const std::string name : {"out.mp4", "upload.mp4"}) {
    EXPECT_EQ(output_of("ffprobe -v error -of csv=p=0 -show_entries stream=start_time,duration " + name),
              "0.000000,2.000000\n0.000000,2.000000\n")
        << name;
  }
}

TEST_F(SoundFiles, AWavNeedsNoArtAndTakesARangeOfFrames) {
  make("a.wav", click_at(0.5), 1);
  write_scene(
      R"("duration": 9, "layers": [{"image": "gone.png"}], "audio": [{"file": "a.wav", "loop": true}])");
  EXPECT_THAT(output_of("parallax render s.json -o x.wav --frames 12-31 2>&1"),
              HasSubstr("x.wav: 2 s of sound"));
  EXPECT_THAT(listen("x.wav").clicks(), times_near({0.3, 1.3}, 0.0001));
  EXPECT_THAT(output_of("parallax render s.json -o y.wav --every 2 2>&1", 2),
              HasSubstr("consecutive frames"));
  EXPECT_THAT(output_of("parallax render s.json -o y.wav --shard 1/2 2>&1", 2),
              HasSubstr("leave out --shard"));
  EXPECT_THAT(output_of("parallax render s.json -o a.wav 2>&1", 2), HasSubstr("the scene reads this file"));
  write_scene(R"("duration": 9)");
  EXPECT_THAT(output_of("parallax render s.json -o y.wav 2>&1", 2), HasSubstr("the scene has no sound"));
  EXPECT_FALSE(fs::exists(folder_ / "y.wav"));
}

TEST_F(SoundFiles, JoinedShardsHaveTheSameSoundAndRefuseAnother) {
  make("a.wav", tone(200), 1);
  make("b.wav", tone(700), 0.5);
  write_scene(R"("duration": 3.01, "variables": {"gain": 0.5}, "loudness": -12, "audio": [
      {"file": "b.wav", "name": "b", "at": 1.5},
      {"file": "a.wav", "loop": true, "duck": {"under": "b"}, "gain": [{"t": 1, "value": 1}, {"t": 2, "value": 0.5}]}])");
  output_of(R"(render() { parallax render s.json --for steam --size 16x16 --frames 5- "$@"; }
               render -o whole.mp4; render -o 1.mp4 --shard 1/2; render -o 2.mp4 --shard 2/2
               parallax join 1.mp4 2.mp4 -o joined.mp4 --scene s.json)");
  EXPECT_TRUE(listen("joined.mp4").samples == listen("whole.mp4").samples);
  for (const std::string change : {R"(s/"t": 2/"t": 2.5/)", "s/-12/-13/", R"(s/"b"}/"b", "by": -3}/)"}) {
    EXPECT_THAT(output_of("sed '" + change +
                              "' s.json > t.json; parallax join 1.mp4 2.mp4 -o x.mp4 --scene t.json 2>&1",
                          2),
                HasSubstr("its sound is not"));
  }
}

TEST_F(SoundFiles, ABatchRendersAgainWhenAFileOfAPlaylistChanges) {
  make("a.wav", steady(0.1), 1);
  make("b.wav", steady(0.2), 1);
  write_scene(R"("duration": 2, "audio": [{"playlist": ["a.wav", "b.wav"]}])");
  const std::string batch = "parallax batch s.json -o 'out/{scene}.wav' --quiet; stat -c %i out/s.wav";
  const std::string first = output_of(batch);
  EXPECT_EQ(output_of(batch), first);
  make("b.wav", steady(0.3), 1);
  output_of(batch);
  EXPECT_NEAR(listen("out/s.wav").at(1.5), 0.3, 0.001);
}

TEST_F(SoundFiles, TagsAndPaddingAroundTheSoundChangeNothing) {
  using namespace std::string_literals;
  encode(noise(), 0.3, "a.wav a.mp3 a.ogg a.flac a.m4a a.aac");
  const std::string front = "ID3\3\0\0\0\0\0\x20"s + std::string(32, '\0');
  const std::string back = "TAG" + std::string(124, ' ') + "\xff";
  const auto expect_same = [&](const std::string& name, const std::string& before, const std::string& after) {
    const fs::path tagged = folder_.write(fmt::format("{}-{}-{}", before.size(), after.size(), name),
                                          before + folder_.read(name) + after);
    EXPECT_EQ(samples_in_file(tagged), samples_in_file(folder_ / name)) << tagged;
  };
  for (const char* name : {"a.mp3", "a.flac", "a.aac"}) expect_same(name, front, back);
  for (const char* name : {"a.wav", "a.ogg", "a.m4a"}) expect_same(name, "", back);
  expect_same("a.mp3", "", std::string(100, '\0'));
  expect_same("a.mp3", "", "LYRICSBEGININD0000210000021LYRICS200" + back);
}

TEST_F(SoundFiles, JoinedMp3sPlayWhole) {
  using namespace std::string_literals;
  encode(click_at(0.5), 1, "a.mp3 -write_id3v1 1 -metadata title=A tagged.mp3", 44100);
  encode(click_at(0.5), 2, "b.mp3 -id3v2_version 0 bare.mp3");
  // A cover picture is full of bytes that look like the start of a frame.
  std::string cover = "ID3\3\0\0\0\0\x20\0"s;
  for (int i = 0; i < 1024; ++i) cover += "\xff\xfb\x90\x64";
  folder_.write("cover.mp3", cover + folder_.read("bare.mp3"));
  for (const std::string first : {"a.mp3", "tagged.mp3"}) {
    for (const std::string second : {"b.mp3", "bare.mp3", "cover.mp3"}) {
      SCOPED_TRACE(fmt::format("{} {}", first, second));
      const std::string bytes = folder_.read(first) + folder_.read(second);
      const fs::path joined = folder_.write(first + second, bytes);
      // Each file may keep the silence with which its encoder padded it.
      EXPECT_NEAR(static_cast<double>(samples_in_file(joined)) / kSampleRate, 3.05, 0.05);
      const fs::path cut =
          folder_.write(fmt::format("cut-{}{}", first, second), bytes.substr(0, bytes.size() - 1000));
      EXPECT_THAT(error_of([&] { samples_in_file(cut); }), HasSubstr("cut off"));
    }
  }
  EXPECT_THAT(mix(R"("duration": 3, "audio": [{"file": "tagged.mp3cover.mp3"}])").clicks(),
              ElementsAre(DoubleNear(0.5, 0.001), DoubleNear(1.52, 0.02)));
}

TEST_F(SoundFiles, ADamagedOggOrFlacIsAnError) {
  encode(noise(), 3, "a.ogg a.flac");
  for (const std::string name : {"a.ogg", "a.flac"}) {
    std::string bytes = folder_.read(name);
    bytes[bytes.size() / 2] ^= 1;
    EXPECT_THAT(error_of([&] { samples_in_file(folder_.write(name, bytes)); }), HasSubstr("damaged")) << name;
  }
}

TEST_F(SoundFiles, OddNamesAndPipedWavWorkButListsOfFilesDoNot) {
  encode(steady(0.5), 1, "a.wav -f wav - | cat > 'http:%d é.wav'");
  const auto play = [&](const std::string& keys) {
    return mix(R"("duration": 1, "audio": [{)" + keys + "}]");
  };
  EXPECT_NEAR(play(R"("file": "http:%d é.wav")").at(0.1), 0.5, 0.001);
  for (const char* list : {"ffconcat version 1.0\nfile a.wav\n",
                           "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.wav\n#EXT-X-ENDLIST\n"}) {
    folder_.write("list.m3u8", list);
    EXPECT_THAT(error_of([&] { play(R"("file": "list.m3u8")"); }), HasSubstr("not an MP3"));
  }
  EXPECT_THAT(error_of([&] { play(R"("file": "none.mp3")"); }), HasSubstr("none.mp3: cannot read"));
  EXPECT_THAT(error_of([&] { play(R"("file": "a.wav", "start": 2)"); }), HasSubstr("lasts only 1.000 s"));
}

TEST_F(SoundFiles, LevelsThatAreNoNumbersAreSilence) {
  make(
      "a.wav", [](double t) { return t < 0.1   ? NAN
                                     : t < 0.2 ? INFINITY
                                               : 0.5; }, 1);
  const Heard heard = mix(R"("duration": 1, "audio": [{"file": "a.wav"}])");
  EXPECT_EQ(heard.at(0.05), 0);
  EXPECT_EQ(heard.at(0.15), 0);
  EXPECT_EQ(heard.at(0.5), 0.5);
}

}  // namespace
}  // namespace parallax::test
