#include "sound/listening.h"

namespace parallax::test {
namespace {

class VideoSound : public SoundTest {
 protected:
  // Makes clips at 10 frames a second. Each output may have options before its name.
  void record(const Signal& signal, double seconds, const std::vector<std::string>& outputs,
              int rate = kSampleRate) {
    make("source.wav", signal, seconds, rate);
    std::string command =
        fmt::format("ffmpeg -v error -y -f lavfi -i color=s=16x16:r=10:d={} -i source.wav", seconds);
    for (const std::string& output : outputs) command += " " + output;
    output_of(command);
  }
};

// A click in the middle of each second.
double ticks(double t) { return click_at(0.5)(std::fmod(t, 1)); }

TEST_F(VideoSound, KeepsTimeInEachKindOfFileAndAfterASeek) {
  record(ticks, 16,
         {"-g 20 aac.mp4", "-g 20 aac.mkv -g 20 opus.webm", "-g 20 -c:a libvorbis vorbis.webm",
          "-c:a pcm_s16le pcm.mov", "-g 20 -output_ts_offset 7.3 late.mp4",
          "-g 20 -output_ts_offset 7.3 -c:a flac late.mkv"},
         44100);
  for (const char* name :
       {"aac.mp4", "aac.mkv", "opus.webm", "vorbis.webm", "pcm.mov", "late.mp4", "late.mkv"}) {
    const Heard heard = mix(fmt::format(
        R"("shots": [{{"video": "{0}", "duration": 2}}, {{"video": "{0}", "start": 13.2, "duration": 2}}])",
        name));
    EXPECT_THAT(heard.clicks(), times_near({0.5, 1.5, 2.3, 3.3}, 0.0015)) << name;
  }
}

TEST_F(VideoSound, FollowsItsTimestamps) {
  record(ticks, 6,
         {"-g 20 whole.mp4", "-af asetpts=PTS+0.25/TB -c:a flac delayed.mkv",
          R"(-af "asetpts='PTS+gt(T,2.1)*0.2/TB'" -c:a flac gap.mkv)",
          "-af asetpts=PTS*1.001 -c:a flac -frame_size 1024 drift.mkv"});
  // Copying from the middle of a GOP makes an edit list.
  output_of("ffmpeg -v error -ss 1.2 -i whole.mp4 -c copy edited.mp4");
  const std::pair<std::string, std::vector<double>> cases[] = {
      {"edited.mp4", {0.3, 1.3, 2.3, 3.3, 4.3}},
      {"delayed.mkv", {0.75, 1.75, 2.75, 3.75, 4.75}},
      {"gap.mkv", {0.5, 1.5, 2.7, 3.7, 4.7}},
      {"drift.mkv", {0.5005, 1.5015, 2.5025, 3.5035, 4.5045}}};
  for (const auto& [name, times] : cases) {
    EXPECT_THAT(mix(R"("duration": 5, "layers": [{"video": ")" + name + "\"}]").clicks(),
                times_near(times, 0.002))
        << name;
  }
}

TEST_F(VideoSound, KeepsTimeThroughSpeedsLoopsAndNestedShots) {
  record(ticks, 3, {"a.mp4"});
  const Heard heard = mix(R"("shots": [
      {"video": "a.mp4", "start": 1, "speed": 2, "loop": true, "duration": 2},
      {"start": 0.5, "duration": 3, "transition": {"type": "fade", "duration": 0.1},
       "scene": {"shots": [{"video": "a.mp4", "speed": 0.625}]}}])");
  EXPECT_THAT(heard.clicks(), times_near({0.25, 0.75, 1.25, 1.75, 2.2, 3.8}, 0.0002));
}

TEST_F(VideoSound, RepeatsWithALoopingScene) {
  record(ticks, 1, {"a.mp4"});
  const Heard heard = mix(R"("shots": [{"duration": 5, "scene": {"duration": 2, "loop": true,
      "layers": [{"video": "a.mp4", "from": 0.2, "until": 1.2}]}}])");
  EXPECT_THAT(heard.clicks(), times_near({0.7, 2.7, 4.7}, 0.0002));
}

TEST_F(VideoSound, FollowsItsLayerAndGroups) {
  record(steady(0.4), 6, {"-c:a pcm_s16le a.mov"});
  const Heard heard = mix(R"("duration": 6, "layers": [{"from": 1, "until": 5, "fade": [0, 1], "layers": [
      {"from": 0.5, "until": 9, "fade": [1, 0], "opacity": 0,
       "video": {"file": "a.mov", "gain": [{"t": 1, "value": 1}, {"t": 2, "value": 0.5}]}},
      {"video": "a.mov", "visible": false}]}])");
  for (const auto& [time, level] :
       {std::pair{1.4, 0.0}, {2, 0.2}, {2.5, 0.4}, {3, 0.3}, {4, 0.2}, {4.5, 0.1}, {5.1, 0}}) {
    EXPECT_NEAR(heard.at(time), level, 0.001) << time;
  }
}

TEST_F(VideoSound, CutsLoopsAndEndsDoNotClick) {
  record(tone(101), 0.5, {"-c:a pcm_s16le a.mov", "-af atrim=0:0.3025 -c:a pcm_s16le short.mov"});
  const Heard heard = mix(R"("shots": [{"video": "a.mov", "start": 0.1025, "duration": 0.2},
      {"video": "a.mov", "start": 0.2, "loop": true, "duration": 1}, {"video": "short.mov"}])");
  EXPECT_GT(heard.peak(1, 1.1), 0.45);
  EXPECT_LT(heard.sharpest_bend(), 0.008);
}

TEST_F(VideoSound, MusicDucksUnderAShotOrALayer) {
  record(tone(1000, 0.3), 1, {"a.mp4"});
  make("music.wav", tone(200, 0.4), 1);
  const Heard heard = mix(R"("shots": [{"name": "boss", "video": "a.mp4"}, {"scene": {}, "duration": 4}],
      "layers": [{"name": "screen", "from": 3, "layers": [{"video": "a.mp4"}]}],
      "audio": [{"file": "music.wav", "loop": true, "duck": {"under": ["boss", "screen"]}}])");
  for (const auto& [time, level] : {std::pair{0.5, 0.1}, {2, 0.4}, {3.5, 0.1}, {4.8, 0.4}}) {
    EXPECT_NEAR(heard.level_of(200, time), level, 0.001) << time;
  }
}

TEST_F(VideoSound, SilentMutedAndHiddenClipsGiveNoSound) {
  record(ticks, 1, {"a.mp4", "-an silent.mp4", "a.gif"});
  write_scene(
      R"("duration": 1, "layers": [{"video": "silent.mp4"}, {"video": "a.gif"}, {"video": {"file": "a.mp4", "gain": 0}},
                                           {"name": "game", "video": "a.mp4"}])");
  EXPECT_EQ(output_of(R"(parallax render s.json -o 1.mp4 --shard 1/1 --hide game
                         parallax join 1.mp4 -o hidden.mp4 --scene s.json; parallax render s.json -o shown.mp4
                         for name in hidden shown; do ffprobe -v error -of csv=p=0 -show_entries format=nb_streams $name.mp4; done)"),
            "1\n2\n");
}

TEST_F(VideoSound, ALateStartDoesNotReadWhatComesBefore) {
  record(ticks, 30, {"-g 10 -c:a flac a.mkv"}, 8000);
  std::string bytes = folder_.read("a.mkv");
  std::fill_n(bytes.begin() + std::ssize(bytes) / 2, 600, '\xff');
  folder_.write("a.mkv", bytes);
  EXPECT_THAT(mix(R"("shots": [{"video": "a.mkv", "start": 25, "duration": 1}])").clicks(),
              times_near({0.5}, 0.001));
  EXPECT_THAT(error_of([&] { mix(R"("shots": [{"video": "a.mkv"}])"); }),
              testing::HasSubstr("a.mkv: the file is damaged"));
}

}  // namespace
}  // namespace parallax::test
