// What every command leaves behind when its surroundings fail it.
#include <unistd.h>

#include "base/error.h"
#include "support/workspace.h"

namespace parallax::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

class Faults : public ProgramTest {
 protected:
  Faults() {
    folder_.write("s.json", R"({"size": [96, 54], "fps": 30, "duration": 1, "variables": {"speed": 90},
        "camera": {"velocity": ["{speed}", 0]},
        "layers": [{"gradient": {"stops": ["navy", "orange"]}}, {"ridge": {"height": 30, "fill": "#204"}}]})");
    folder_.write("plain.json", R"({"size": [96, 54], "fps": 30, "duration": 1, "variables": {"speed": 0}})");
  }

  // A script that starts a long run as $job, and goes on once that has begun to write under out/.
  static std::string once_writing(const std::string& arguments) {
    return fmt::format(R"(set -m
        parallax {} & job=$!
        until find out -name .owner -size +0 2>/dev/null | grep -q .; do kill -0 $job || exit; sleep 0.01; done
        )",
                       arguments);
  }
};

struct Writer {
  const char* name;
  // It writes under out/, and something else for each $v from 1 to 3.
  const char* arguments;
  // What keeps it writing for long.
  const char* slow = "--duration 10000";
  const char* preparation = "";
};

void PrintTo(const Writer& writer, std::ostream* out) { *out << writer.name; }

constexpr Writer kSlowWriters[] = {{"mp4", "render s.json -o out/x.mp4 --set speed=${v}00"},
                                   {"hashes", "render s.json -o out/x.hashes --set speed=${v}00"},
                                   {"y4m", "render s.json -o out/x.y4m --set speed=${v}00"},
                                   {"frames", "render s.json -o out/frames/ --set speed=${v}00"},
                                   {"batch", "batch s.json -o 'out/{scene}.mp4' --set speed=${v}00"},
                                   {"update_frames", "diff out/golden/ s.json --update --set speed=${v}00"},
                                   {"update_hashes", "diff out/x.hashes s.json --update --set speed=${v}00"},
                                   {"junit", "diff s.json plain.json --junit out/x.xml --frames $v-"},
                                   {"page", "preview s.json -o out/x.html --frames $v-4", "--height 6000"}};

constexpr Writer kQuickWriters[] = {
    {"still", "render s.json -o out/x.png --frames $v"},
    {"jpeg", "render s.json -o out/x.jpg --frames $v"},
    {"gif", "render s.json -o out/x.gif --set speed=${v}00"},
    {"join", "join $v.mp4 -o out/x.mp4", "",
     "for v in 1 2 3; do parallax render s.json -o $v.mp4 --shard 1/1 --set speed=${v}00; done"},
    {"report", "diff s.json plain.json --report out/report --frames $v-9"},
    {"sheet", "preview s.json -o out/x.png --frames $v"},
    {"init", "init -o out/x.json --force --size ${v}00x100"}};

class AnyWriter : public Faults, public testing::WithParamInterface<Writer> {
 protected:
  void SetUp() override {
    output_of(fmt::format("{}\n{}", GetParam().preparation, command(1)));
    before_ = snapshot();
  }

  // Finding a difference is no failure.
  static std::string command(int variant, const std::string& prefix = "") {
    return fmt::format("(v={}; {} parallax {} || exit $(($? == 1 ? 0 : $?)))", variant, prefix,
                       GetParam().arguments);
  }
  std::string snapshot(const char* left_out = ".parallax-batch") const {
    return output_of(
        fmt::format("find out -name '{}' -prune -o -type d -print -o -exec xxhsum {{}} + | sort", left_out));
  }
  void expect_failure(const Outcome& outcome, const char* cause) const {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(snapshot(), before_);
  }

  std::string before_;
};

TEST_P(AnyWriter, AFailedWriteLeavesTheOldOutputAndNothingElse) {
  // Through a pipe, because the limit would also keep the message out of a file.
  const Outcome outcome =
      folder_.run(fmt::format("set -o pipefail; {} 2>&1 | cat >&2", command(2, "prlimit --fsize=100")));
  expect_failure(outcome, "File too large");
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr(".part")));
}

TEST_P(AnyWriter, AReadOnlyFolderIsAnError) {
  // Root may write anywhere, unless it gives that right up.
  const std::string as_user =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" : "";
  const bool kept_out = folder_.run("chmod -R a-w out; " + as_user + " bash -c '! touch out/x'").status == 0;
  const Outcome outcome = folder_.run(command(2, as_user));
  output_of("chmod -R u+w out");
  if (!kept_out) GTEST_SKIP() << "this user cannot be kept from writing";
  expect_failure(outcome, "Permission denied");
}

TEST_P(AnyWriter, WhatIsReplacedKeepsItsMode) {
  output_of("find out -type f -exec chmod 600 {} +; find out -type f >old; " + command(2));
  EXPECT_NE(snapshot(), before_);
  EXPECT_EQ(output_of("find out -type f ! -perm 600 | grep -Fxf old || true"), "");
}

TEST_P(AnyWriter, TwoRunsToOneOutputLeaveOneWholeResult) {
  std::vector<std::string> alone;
  for (const int variant : {2, 3}) {
    output_of(command(variant));
    alone.push_back(snapshot());
  }
  output_of(fmt::format("{}; {} & {}; wait $!", command(1), command(2), command(3)));
  EXPECT_THAT(alone, testing::Contains(snapshot()));
}

class SlowWriter : public AnyWriter {
 protected:
  Outcome signalled(const std::string& signal) const {
    return folder_.run("v=2; " + once_writing(fmt::format("{} {}", GetParam().arguments, GetParam().slow)) +
                       "kill -" + signal + " $job; wait $job");
  }
};

TEST_P(SlowWriter, AnInterruptLeavesTheOldOutputAndNothingElse) {
  for (const char* signal : {"INT", "TERM"}) expect_failure(signalled(signal), "interrupted");
}

TEST_P(SlowWriter, AKillLeavesOnlyHiddenFilesWhichTheNextRunRemoves) {
  EXPECT_EQ(signalled("KILL").status, 128 + 9);
  EXPECT_EQ(snapshot(".*"), before_);
  EXPECT_NE(snapshot(), before_);
  output_of(command(2));
  EXPECT_EQ(snapshot(), snapshot(".*"));
}

INSTANTIATE_TEST_SUITE_P(Quick, AnyWriter, testing::ValuesIn(kQuickWriters),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Slow, AnyWriter, testing::ValuesIn(kSlowWriters), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Slow, SlowWriter, testing::ValuesIn(kSlowWriters),
                         testing::PrintToStringParamName());

TEST_F(Faults, WhatALiveRunIsWritingIsNotRemoved) {
  const Outcome outcome = folder_.run(once_writing("render s.json -o out/ --duration 10000") + R"(
      kill -STOP $job; before=$(ls -A out)
      parallax render s.json -o out/x.png && rm out/x.png && [[ $(ls -A out) == "$before" ]]
      status=$?; kill -KILL $job; exit $status)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Faults, NorIsWhatMayBelongToOne) {
  // From another machine, from a file system without locks, and without any lock file.
  output_of(R"(mkdir -p out/.parallax-{1,2,3}.part; echo another machine >out/.parallax-1.part/.owner
               touch out/.parallax-2.part/.owner out/.parallax-3.part/00000.png
               parallax render s.json -o out/x.png)");
  EXPECT_THAT(folder_.list("out"), SizeIs(4));
}

TEST_F(Faults, AReportReplacesOnlyAReport) {
  const std::string report = "parallax diff s.json plain.json --frames 3 --report ";
  folder_.write("site/index.html", "<title>My site</title>");
  EXPECT_THAT(output_of(report + "site 2>&1", 2), HasSubstr("site/index.html: this is not a report"));
  EXPECT_EQ(folder_.read("site/index.html"), "<title>My site</title>");

  folder_.write("a/frame-3-actual.png", "mine");
  EXPECT_THAT(output_of(report + "a 2>&1", 2), HasSubstr("frame-3-actual.png: this is not a picture of"));
  EXPECT_THAT(folder_.list("a"), SizeIs(1));

  folder_.write("b/frame-9-actual.png", "mine");
  output_of(report + "b", 1);
  output_of("parallax diff s.json s.json --report b");
  EXPECT_THAT(folder_.list("b"), testing::ElementsAre("frame-9-actual.png", "index.html"));
}

TEST_F(Faults, AnUpdateRemovesOnlyFramesOfOurs) {
  output_of("parallax diff g/ s.json --update --duration 0.1; parallax render s.json -o g/04711.png");
  EXPECT_THAT(output_of("parallax diff g/ s.json --update --duration 0.03 2>&1"),
              HasSubstr("left 04711.png alone"));
  EXPECT_THAT(folder_.list("g"), testing::ElementsAre("00000.png", "04711.png"));
}

TEST_F(Faults, AClosedPipeOrAFullDeviceIsAnError) {
  output_of("parallax render s.json -o - --duration 1000 | head -c 10 >/dev/null", 2);
  for (const std::string arguments :
       {"render s.json -o -", "render s.json -o x.png --json", "batch s.json -o x.png --dry-run",
        "diff s.json s.json", "diff s.json plain.json", "init -o -", "--help"}) {
    const Outcome full = folder_.run("parallax " + arguments + " >/dev/full");
    EXPECT_EQ(full.status, 2) << arguments;
    EXPECT_THAT(full.err, HasSubstr("standard output: cannot write: No space left on device")) << arguments;
  }
}

TEST_F(Faults, AnInterruptEndsARunWhoseReaderHasStalled) {
  // It is a matter of chance which thread is writing when the pipe fills.
  for (int round = 0; round < 3; ++round) {
    output_of(R"(rm -f pipe; mkfifo pipe; exec 3<>pipe
        timeout -k 30 --preserve-status 600 parallax render s.json -o - --duration 1000 --threads 8 >pipe &
        head -c 1 <&3 >/dev/null; sleep 0.3; kill $!; wait $!)",
              2);
  }
}

TEST_F(Faults, MessagesForAClosedStreamGetIntoNoOutput) {
  // The hint about the frames that the hashes lack comes while the JUnit file is open.
  output_of("parallax render s.json -o x.hashes --frames 0");
  for (const std::string closed : {"2>&-", ">&- 2>&-"}) {
    folder_.run("rm -f x.xml; parallax diff x.hashes s.json --junit x.xml " + closed);
    EXPECT_THAT(folder_.read("x.xml"), testing::StartsWith("<?xml"));
  }
  output_of("parallax render s.json -o - >&-", 2);
}

TEST_F(Faults, ThreadsThatCannotStartAreDoneWithout) {
  if (!std::string_view(PARALLAX_SANITIZE).empty()) GTEST_SKIP() << "sanitizers need more address space";
  // No thread's stack fits in the address space.
  output_of(R"((ulimit -s 4000000 || true; ulimit -v 3000000; parallax render s.json -o x.hashes --threads 4)
               parallax diff x.hashes s.json)");
}

TEST_F(Faults, NoOutputOverwritesAnInputUnderAnotherName) {
  folder_.write("art.json", R"({"duration": 1, "size": [8, 8], "layers": [{"image": "art.png"}]})");
  folder_.write("odd.json", R"({"duration": 1, "size": [8, 8], "layers": [{"image": "%d.png"}]})");
  output_of(
      R"(parallax render s.json -o art.png; cp art.png %d.png; ln -s art.png soft.png; ln art.png hard.png
      parallax render s.json -o frames/ --frames 0-1; ln -s frames/00001.png frame.png
      mkdir report linked; ln -s ../frames/00000.png report/index.html; ln -s ../frames/00001.png linked/00000.png
      parallax render s.json -o part.mp4 --shard 1/1
      echo $'name\nx' >rows.png)");
  std::vector<std::string> cases{"preview odd.json -o %d.png",
                                 "diff frames s.json --junit frame.png",
                                 "diff frames s.json --junit new/../frames/00001.png",
                                 "diff frames s.json --report new/../report",
                                 "diff frames linked --update",
                                 "join part.mp4 -o new/../part.mp4",
                                 "batch s.json --data rows.png -o '{name}/../rows.png'"};
  for (const char* name : {"./art.png", "soft.png", "hard.png", "new/../art.png"}) {
    for (const char* command : {"render art.json -o", "batch art.json -o", "preview art.json -o",
                                "diff art.json s.json --junit", "diff art.png s.json --junit"}) {
      cases.push_back(fmt::format("{} {}", command, name));
    }
  }
  const std::string listing = "find . -type d -print -o -exec xxhsum {} + | sort";
  const std::string before = output_of(listing);
  for (const std::string& arguments : cases) {
    const Outcome outcome = folder_.run("parallax " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr("reads this file, so it cannot be the output")) << arguments;
  }
  EXPECT_THAT(folder_.run("parallax init -o new/../s.json").err, HasSubstr("it exists already"));
  EXPECT_EQ(output_of(listing), before);
}

}  // namespace
}  // namespace parallax::test
