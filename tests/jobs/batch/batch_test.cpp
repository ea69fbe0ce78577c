#include "jobs/batch/batch.h"

#include <malloc.h>

#include <random>

#include "base/limits.h"
#include "jobs/batch/name_pattern.h"
#include "jobs/batch/rows.h"
#include "jobs/batch/thread_budget.h"
#include "media/image/image_reader.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Cells = std::map<size_t, std::string>;

Rows csv(const std::string& text) { return parse_csv(text, "rows.csv", {"title", "speed"}); }

TEST(Csv, IsReadAsSpreadsheetsSaveIt) {
  for (const char* text :
       {"title,speed\n\"Dawn, \"\"II\"\"\nend\",5\nÉté,\n",
        "\xef\xbb\xbfTitle,SPEED\r\n\"Dawn, \"\"II\"\"\r\nend\",5\r\nÉté,",
        "title;speed;;\r\"Dawn, \"\"II\"\"\rend\";5;;\r;;;\rÉté;;;\r",
        "sep=\t\ntitle\tspeed\n\"Dawn, \"\"II\"\"\nend\"\t5\nÉté\t\n",
        "Title,\n\n title , speed \n\"Dawn, \"\"II\"\"\nend\" , 5\n title , speed \n Été \n\n"}) {
    const Rows table = csv(text);
    ASSERT_EQ(table.rows.size(), 2) << text;
    EXPECT_EQ(column_key(table.columns.at(1)), "speed") << text;
    EXPECT_EQ(table.rows[0].cells, (Cells{{0, "Dawn, \"II\"\nend"}, {1, "5"}})) << text;
    EXPECT_EQ(table.rows[1].cells, (Cells{{0, "Été"}})) << text;
  }
  EXPECT_EQ(column_key("\u00a0TÍTULO Largo "), column_key("título_largo"));
}

TEST(Csv, GivesBackAnyCellsThatWereQuoted) {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    const char separator = ",;\t"[round % 3];
    std::string text = fmt::format("title{}speed\n", separator);
    std::vector<Cells> rows(1 + random() % 4);
    for (Cells& row : rows) {
      for (const size_t column : {0, 1}) {
        text += "\"x";
        row[column] = "x";
        for (auto length = random() % 8; length > 0; --length) {
          const char c = ",;\t\n\" a"[random() % 7];
          row[column] += c;
          text += std::string(c == '"' ? 2 : 1, c);
        }
        row[column] += 'x';
        text += {'x', '"', column == 0 ? separator : '\n'};
      }
    }
    EXPECT_THAT(csv(text).rows, testing::Truly([&](const auto& read) {
                  return std::ranges::equal(read, rows, {}, &Row::cells);
                }))
        << text;
  }
}

std::vector<std::string> titles_in(const std::string& text) {
  std::vector<std::string> titles;
  for (const Row& row : csv(text).rows) titles.push_back(row.problem.empty() ? row.cells.at(0) : row.problem);
  return titles;
}

TEST(Csv, AQuoteInsideACellIsText) {
  EXPECT_THAT(titles_in("title\tspeed\nThe \"Far\" one\t1\n\"Two\nlines\"\t2\n"),
              ElementsAre("The \"Far\" one", "Two\nlines"));
  EXPECT_THAT(titles_in("title,speed\n12\" mix,1\n\"a, b\",2\n7\",3"),
              ElementsAre("12\" mix", "a, b", "7\""));
  EXPECT_THAT(titles_in("title\tspeed\n\"Fine\" - A. Critic\t1\n\"Good\"\t2\n"),
              ElementsAre("\"Fine\" - A. Critic", "\"Good\""));
  EXPECT_THAT(error_of([] { csv("title\tspeed\n\"Fine\" - A. Critic\t1\n\"Two\nlines\"\t2\n"); }),
              HasSubstr("row 2: a quotation mark"));
}

TEST(Csv, NothingSeparatesInASheetOfOneColumn) {
  EXPECT_THAT(titles_in("My games\n\nTitle\nRun, Jump; Fly\n\"Up, \"\"up\"\"\"\na|b\tc\n"),
              ElementsAre("Run, Jump; Fly", "Up, \"up\"", "a|b\tc"));
  EXPECT_THAT(titles_in("title,\nDawn,\n"), ElementsAre("Dawn"));
}

TEST(Csv, AClosingTotalIsNamedAndNotGuessedAt) {
  for (const char* last : {"Total,3", "GRAND TOTAL:,3", "Summe,"}) {
    EXPECT_THAT(titles_in(fmt::format("title,speed\na,1\nb,2\n\n{}\n,\n", last)),
                ElementsAre("a", "b", HasSubstr("may be a line of sums")));
  }
  EXPECT_THAT(titles_in("title,speed\nTotal,1\nTotal Eclipse,2\n"), ElementsAre("Total", "Total Eclipse"));
}

TEST(Csv, TakesWhatWasPastedFromElsewhere) {
  EXPECT_THAT(titles_in("```csv\ntitle,speed\na,1\n```\n"), ElementsAre("a"));
  EXPECT_EQ(with_decimal_point("\u22123,5", ';', "speed"), "-3.5");
  EXPECT_EQ(with_decimal_point("１２．５", ',', "speed"), "12.5");
  EXPECT_EQ(with_decimal_point("10²", ',', "speed"), "10²");
}

TEST(Csv, ADecimalCommaNeverBecomesAPair) {
  for (const char* cell : {"1,5", "-1,5, 2,5", "2, 0,5"}) {
    EXPECT_THAT(error_of([&] { check_list_commas(cell, ';', "scale"); }), HasSubstr("ambiguous")) << cell;
    EXPECT_EQ(error_of([&] { check_list_commas(cell, ',', "scale"); }), "no error") << cell;
  }
  for (const char* cell : {"[1,5]", "1, 5", "1.5,2", "255,128,0", "#1,5"}) {
    EXPECT_EQ(error_of([&] { check_list_commas(cell, ';', "scale"); }), "no error") << cell;
  }
}

TEST(Csv, NamesWhatItCannotRead) {
  EXPECT_THAT(error_of([] { csv("title\nok\nCaf\xe9\n"); }), HasSubstr("rows.csv:3: this is not UTF-8"));
  EXPECT_THAT(error_of([] { csv("title,speed\n\n\"open,1\nnext,2\n"); }),
              HasSubstr("row 3: a quotation mark"));
  EXPECT_THAT(error_of([] { csv("title,speed\n\"Big\" game,1\n\"Other\",2\n"); }),
              HasSubstr("row 2: a quotation mark"));
  EXPECT_THAT(csv("title,speed\nHello, world,5\n").rows.at(0).problem,
              HasSubstr("more cells than the header"));
  std::string many = "title\n";
  for (size_t i = 0; i <= limits::kRows; ++i) many += "x\n";
  EXPECT_THAT(error_of([&] { csv(many); }), HasSubstr("too many rows"));
}

TEST(NamePattern, NoCellLeavesTheFolderOrChangesTheFormat) {
  const auto name = [](const std::string& pattern, const std::string& cell) {
    return NamePattern(pattern).fill([&](const std::string&) { return cell; });
  };
  EXPECT_EQ(name("out/{a} {{1}}.mp4", "100% Été: v1.2"), "out/100% Été: v1.2 {1}.mp4");
  EXPECT_EQ(name("{a}.mp4", "/etc/x"), "_etc_x.mp4");
  EXPECT_TRUE(is_still(name("{a}.png", "top %03d")));
  EXPECT_THAT(error_of([&] { name("{a}.mp4", " "); }), HasSubstr("\"a\" is empty"));
  EXPECT_THAT(error_of([&] { name("{a}.mp4", std::string(300, 'x')); }), HasSubstr("longer than"));
  EXPECT_THAT(error_of([&] { name("{a}%03d.png", "shot1"); }), HasSubstr("runs into the frame number"));
  EXPECT_EQ(name("{a}_%03d.png", "shot1"), "shot1_%03d.png");
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string cell;
    for (auto length = 1 + random() % 5; length > 0; --length) cell += "../\\a"[random() % 6];
    for (const char* pattern : {"out/{a}/x.mp4", "out/.{a}/x.mp4", "out/{a}{a}/x.mp4"}) {
      EXPECT_EQ(name(pattern, cell).lexically_normal().parent_path().parent_path(), "out") << cell;
    }
  }
}

TEST(ThreadBudget, GivesSmallJobsAThreadEachAndTheLastOneAll) {
  Reporter silent;
  ThreadBudget budget(2, 3, 300, silent);
  {
    const ThreadBudget::Lease first(budget, "a", 100);
    const ThreadBudget::Lease second(budget, "b", 100);
    EXPECT_EQ(first.threads() * second.threads(), 1);
  }
  EXPECT_EQ(ThreadBudget::Lease(budget, "c", 100).threads(), 2);
}

class Batch : public testing::Test {
 protected:
  Batch() {
    work.write("card.json", R"({"size": [16, 8], "fps": 10, "duration": "{seconds}", "background": "{color}",
        "variables": {"color": "red", "seconds": 1, "logo": "logo.svg"}, "layers": [{"image": "{logo}"}]})");
    write_logo("logo.svg", "white");
    work.write("rows.csv", "Name, Color ,seconds\na,blue,\nb,,2\nc,lime,0.5\n");
  }

  void write_logo(const std::string& name, const std::string& fill) {
    work.write(
        name,
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" fill=")" +
            fill + "\"/></svg>");
  }
  Outcome batch(const std::string& words = "", const std::string& pattern = "out/{name}.png") {
    return work.run(fmt::format("parallax batch card.json --data rows.csv -o '{}' {}", pattern, words));
  }
  Rgba pixel(const std::string& name, int x = 8) { return read_image(work / name).row(1)[x]; }
  std::vector<std::string> outputs() {
    std::vector<std::string> names = work.list("out");
    std::erase(names, ".parallax-batch");
    return names;
  }

  Workspace work;
};

TEST_F(Batch, RendersEverySceneWithEveryRowAsRenderWould) {
  work.write("plain.json", R"({"size": [16, 8], "fps": 10, "duration": 0.3})");
  const Outcome outcome = batch("plain.json --json", "out/{scene}-{NAME}.mp4");
  EXPECT_THAT(outcome.out, HasSubstr(R"("rendered":6,"unchanged":0,"failed":0)")) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("[6/6] wrote out/"));
  EXPECT_EQ(work.run("for f in out/*; do ffprobe -v error -count_frames -show_entries stream=nb_read_frames "
                     "-of csv=p=0 $f; done")
                .out,
            "10\n20\n5\n3\n3\n3\n");
  work.run("parallax render card.json -o alone.mp4 --set color=lime --set seconds=0.5");
  EXPECT_EQ(work.read("out/card-c.mp4"), work.read("alone.mp4"));
}

TEST_F(Batch, ACellBeatsSetWhichBeatsTheDefault) {
  EXPECT_EQ(batch("--set color=yellow").status, 0);
  EXPECT_EQ(pixel("out/a.png"), (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(pixel("out/b.png"), (Rgba{255, 255, 0, 255}));
  EXPECT_THAT(batch("--set colr=red").err, HasSubstr("did you mean \"color\""));
}

TEST_F(Batch, JsonRowsAndDecimalCommasGiveTheSameValues) {
  EXPECT_EQ(batch("", "csv/{name}.hashes").status, 0);
  work.write("rows.csv", "name;color;seconds\na;blue;\nb;;2\nc;lime;0,5\n");
  EXPECT_EQ(batch("", "comma/{name}.hashes").status, 0);
  work.write(
      "rows.json",
      R"([{"name": "a", "Color": "blue"}, {"name": "b", "color": null, "seconds": 2}, {"name": "c", "color": "lime", "seconds": "0.5"}])");
  EXPECT_EQ(work.run("parallax batch card.json --data rows.json -o 'json/{name}.hashes' && diff -x '.*' csv "
                     "json && diff -x '.*' csv comma")
                .status,
            0);
  work.write("rows.csv", "name;seconds\na;1,250\nb;1.200\n");
  EXPECT_THAT(batch().err, AllOf(HasSubstr("write 1250 or 1,2500"), HasSubstr("write 1200 or 1.2000")));
  work.write("card.json", R"({"size": [16, 8], "duration": 1, "variables": {"scale": [1, 1]}})");
  work.write("rows.csv", "name;scale\na;1,5\n");
  EXPECT_THAT(batch().err, HasSubstr("row 2: \"scale\" has 1,5, which is ambiguous"));
}

TEST_F(Batch, APathInACellIsRelativeToTheRows) {
  write_logo("sheets/logo.svg", "lime");
  work.write("sheets/rows.csv", "name,logo\nown,logo.svg\ndefault,\n");
  work.run("parallax batch card.json --data sheets/rows.csv -o 'out/{name}.png'");
  EXPECT_EQ(pixel("out/own.png", 1), (Rgba{0, 255, 0, 255}));
  EXPECT_EQ(pixel("out/default.png", 1), (Rgba{255, 255, 255, 255}));
}

TEST_F(Batch, ABadRowCostsOnlyItsOwnOutput) {
  work.write("rows.csv", "name,seconds,logo\na,1,\nb,soon,\n\nc,1,gone.png\n,1,\nd,1,\nD,2,\ne,1,\n");
  for (const char* words : {"--dry-run", ""}) {
    const Outcome outcome = batch(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("rows.csv row 3: card.json: the variable \"seconds\" must be a number"),
                      testing::ContainsRegex("row 5: card.json:2:[0-9]+: there is no file gone.png"),
                      HasSubstr("row 6: \"name\" is empty"),
                      HasSubstr("row 7: out/d.png is also the output of rows.csv row 8")));
    EXPECT_EQ(fs::exists(work / "out"), *words == '\0');
  }
  EXPECT_THAT(outputs(), ElementsAre("a.png", "e.png"));
  EXPECT_THAT(batch("--dry-run").out,
              HasSubstr("unchanged  out/a.png  (rows.csv row 2)\nfailed     out/b.png"));
}

TEST_F(Batch, ARowThatCutsOffTextFailsBeforeRendering) {
  // The watermark is cut by design.
  work.write("card.json",
             R"({"size": [160, 90], "fps": 10, "duration": 2, "variables": {"title": "Far"}, "layers": [
      {"text": {"content": "{title} {title} {title}", "size": 60}, "opacity": 0.1},
      {"name": "title", "text": {"content": "{title}", "size": 16}, "align": [0.5, 0.5],
       "opacity": [{"t": 0.5, "value": 0}, {"t": 0.6, "value": 1}]}]})");
  work.write("rows.csv", "name,title\nen,Far Roads\nde,Die allerlängsten Straßen\n");
  for (const char* words : {"--at 1 --dry-run", "--at 1"}) {
    const Outcome outcome = batch(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("row 3: card.json:3:7: layer \"title\" runs [0-9]+ px past the"));
  }
  EXPECT_THAT(outputs(), ElementsAre("en.png"));
  EXPECT_EQ(batch("--at 0.2").status, 0) << "the title is not in this frame";
}

TEST_F(Batch, AColumnThatMatchesNothingIsRefusedOrNoted) {
  work.write("rows.csv", "name,colour\na,blue\n");
  EXPECT_THAT(
      batch().err,
      HasSubstr("error: rows.csv: the column \"colour\" matches no variable; did you mean \"color\"?"));
  work.write("rows.csv", "name,remarks\na,ask Friday\n");
  EXPECT_THAT(batch("", "out/{nam}.png").err, HasSubstr("error:"));
  EXPECT_FALSE(fs::exists(work / "out"));
  const Outcome outcome = batch("--quiet");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "rows.csv: the column \"remarks\" matches no variable, and is not used\n");
}

TEST_F(Batch, NoJobOverwritesAnotherJobsInputInAnyShard) {
  work.run("parallax render card.json -o out/a.png --set color=black; cp out/a.png out/b.png");
  const std::string before = work.read("out/a.png");
  work.write("rows.csv", "name,logo,seconds\na,,\nx,out/a.png,\nb,,\ny,out/b.png,never\n");
  EXPECT_THAT(batch("--shard 1/2").err, AllOf(HasSubstr("row 2: out/a.png: rows.csv row 3 reads this file"),
                                              HasSubstr("row 4: out/b.png: rows.csv row 5 reads")));
  EXPECT_EQ(work.read("out/a.png"), before);
  EXPECT_EQ(work.read("out/b.png"), before);
}

TEST_F(Batch, ARerunDoesJustWhatChanged) {
  const auto redone = [&](const std::string& words = "") {
    const std::string out = batch("--json " + words).out;
    return out.substr(out.find("\"rendered\":") + 11, 1);
  };
  EXPECT_EQ(redone(), "3");
  work.run("touch card.json logo.svg out/*; sed -i s/lime/pink/ rows.csv");
  EXPECT_EQ(redone("--threads 1"), "1");
  work.run("rm out/a.png; cp out/c.png out/b.png");
  EXPECT_EQ(redone(), "2");
  write_logo("logo.svg", "black");
  EXPECT_EQ(redone(), "3");
  work.run("sed -i 's/10/20/' card.json");
  EXPECT_EQ(redone(), "3");
  EXPECT_EQ(redone("--size 8x4"), "3");
  EXPECT_EQ(redone("--size 8x4"), "0");
  EXPECT_EQ(redone("--size 8x4 --force"), "3");
  work.run(R"(set -- out/.parallax-batch/*; truncate -s 20 $1; sed -i 's/"version":1/"version":2/' $2)");
  EXPECT_EQ(redone("--size 8x4"), "2");
}

TEST_F(Batch, EachPlatformGetsAJobOfItsShape) {
  work.write("rows.csv", "name,seconds\na,0.1\n");
  const Outcome outcome = batch("--for youtube,Shorts --for square,youtube --json", "out/{name}-{for}.jpg");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(R"("for":"shorts")"), HasSubstr(R"("rendered":3)")))
      << outcome.err;
  EXPECT_EQ(read_image(work / "out/a-youtube.jpg").size(), (Size{1920, 1080}));
  EXPECT_EQ(read_image(work / "out/a-shorts.jpg").size(), (Size{1080, 1920}));
  EXPECT_EQ(read_image(work / "out/a-square.jpg").size(), (Size{1080, 1080}));
}

TEST_F(Batch, APosterIsRedoneWithoutItsVideoAndNeverOverTheUsersFile) {
  const auto run = [&](const std::string& words) { return batch(words, "out/{name}.mp4").err; };
  EXPECT_THAT(run("--poster 0.2"), HasSubstr("3 rendered"));
  EXPECT_THAT(outputs(), ElementsAre("a.jpg", "a.mp4", "b.jpg", "b.mp4", "c.jpg", "c.mp4"));
  const std::string videos = work.run("ls -i out/*.mp4").out;
  EXPECT_THAT(run("--poster 0.2"), HasSubstr("3 unchanged"));
  fs::remove(work / "out/b.jpg");
  EXPECT_THAT(run("--poster 0.2"), HasSubstr("1 rendered, 2 unchanged"));
  EXPECT_THAT(run("--poster 0.3"), HasSubstr("3 rendered"));
  EXPECT_EQ(work.run("ls -i out/*.mp4").out, videos);
  work.write("out/a.jpg", "mine");
  EXPECT_THAT(run("--poster 0.3 --force"),
              AllOf(HasSubstr("row 2: out/a.jpg: the poster would"), HasSubstr("1 failed")));
  EXPECT_EQ(work.read("out/a.jpg"), "mine");
}

TEST_F(Batch, SequencesInOneFolderResumeAndShrinkApart) {
  for (const std::string pattern : {"out/{name}_%02d.png", "out/%02d_{name}.png"}) {
    work.run("rm -r out");
    work.write("rows.csv", "name,seconds\n1,0.3\n11,0.3\n");
    EXPECT_THAT(batch("", pattern).err, HasSubstr("2 rendered"));
    work.write("rows.csv", "name,seconds\n1,0.1\n11,0.3\n");
    EXPECT_THAT(batch("", pattern).err,
                AllOf(HasSubstr("removed 2 frames"), HasSubstr("1 rendered, 1 unchanged")));
    EXPECT_THAT(batch("", pattern).err, HasSubstr("2 unchanged"));
    EXPECT_EQ(outputs().size(), 4U);
  }
}

TEST_F(Batch, AnotherBuildOfTheProgramRedoesAll) {
  batch();
  const std::string rerun = "./copy batch card.json --data rows.csv -o 'out/{name}.png'";
  EXPECT_THAT(work.run("cp $(which parallax) copy; " + rerun).err, HasSubstr("3 unchanged"));
  EXPECT_THAT(work.run("echo >>copy; " + rerun).err, HasSubstr("3 rendered"));
}

TEST_F(Batch, ResumesAfterItIsKilled) {
  work.write("rows.csv", "name,seconds\na,1\nb,900000\nc,1\n");
  work.run(R"(parallax batch card.json --data rows.csv -o 'out/{name}.hashes' --threads 1 &
      until [[ -d out/.parallax-batch && $(ls out/.parallax-batch) && -s $(echo out/.parallax-*.part/.owner) ]]; do kill -0 $! || exit; done; kill -KILL $!)");
  EXPECT_EQ(work.run("ls out").out, "a.hashes\n");
  work.write("rows.csv", "name,seconds\na,1\nb,1\nc,1\n");
  EXPECT_THAT(batch("", "out/{name}.hashes").err, HasSubstr("2 rendered, 1 unchanged"));
  EXPECT_THAT(outputs(), ElementsAre("a.hashes", "b.hashes", "c.hashes"));
}

TEST_F(Batch, TwoRunsTakeTurnsAtAnOutput) {
  const Outcome outcome = work.run(R"(
      parallax batch card.json -o 'out/{scene}.hashes' --set seconds=900000 --threads 1 & long=$!
      until [[ -s $(echo out/.parallax-*.part/.owner) ]]; do kill -0 $long || exit; sleep 0.01; done
      kill -STOP $long
      parallax batch card.json -o 'out/{scene}.hashes' 2>log & short=$!
      until grep -q 'waiting for another run' log || ! kill -0 $short; do sleep 0.01; done
      ls out; kill -KILL $long; wait $short && cat log)");
  EXPECT_THAT(outcome.out, AllOf(testing::StartsWith("out/card.hashes: waiting"), HasSubstr("1 rendered")));
  EXPECT_THAT(outputs(), ElementsAre("card.hashes"));
}

TEST_F(Batch, AnEmptyFileHasNoRows) {
  for (const std::string name : {"rows.csv", "rows.json"}) {
    work.write(name, "\n");
    EXPECT_THAT(work.run("parallax batch card.json -o x.png --data " + name).err,
                HasSubstr("there are no rows"));
  }
}

TEST_F(Batch, ShardsShareAFolderAndMayOutnumberTheJobs) {
  const Outcome shards = work.run(
      "seq 5 | xargs -P5 -I@ parallax batch card.json --data rows.csv -o 'out/{name}/' --shard @/5 2>&1 | "
      "grep -c wrote; exit ${PIPESTATUS[1]}");
  EXPECT_EQ(shards.status, 0);
  EXPECT_EQ(shards.out, "3\n");
  EXPECT_THAT(batch("", "out/{name}/").err, HasSubstr("3 unchanged"));
  fs::remove(work / "out/b/00007.png");
  EXPECT_THAT(batch("", "out/{name}/").err, HasSubstr("1 rendered"));
}

// Samples the bytes in use each time that it hears of progress.
struct HeapWatcher : Reporter {
  void advance(int64_t) override {
    const auto heap = mallinfo2();
    samples.push_back(static_cast<double>(heap.uordblks + heap.hblkhd));
  }
  // From the peak of the second quarter to that of the last.
  double growth() const {
    const auto quarter = std::ssize(samples) / 4;
    return *std::max_element(samples.end() - quarter, samples.end()) -
           *std::max_element(samples.begin() + quarter, samples.begin() + 2 * quarter);
  }
  std::vector<double> samples;
};

TEST_F(Batch, MemoryIsFlatOverAHundredJobs) {
  std::string rows = "name,color\n";
  for (int i = 0; i < 100; ++i) rows += fmt::format("{0},#{0:06}\n", i);
  RunContext context(1);
  HeapWatcher watcher;
  const std::vector<Job> jobs = run_batch(
      {{work / "card.json"}, work.write("rows.csv", rows), work / "out/{name}.mp4"}, context, watcher);
  EXPECT_EQ(std::ranges::count(jobs, Job::State::kRendered, &Job::state), 100);
  EXPECT_LT(watcher.growth(), 100'000);
}

TEST_F(Batch, MemoryIsFlatOverAHundredThousandFrames) {
  work.write("long.json", R"({"size": [16, 8], "fps": 100, "duration": 1000, "camera": {"velocity": [700, 0]},
      "layers": [{"ridge": {"height": 6, "fill": "teal"}}]})");
  RunContext context(1);
  HeapWatcher watcher;
  watcher.samples.reserve(100'000);
  EXPECT_EQ(render(work / "long.json", work / "long.hashes", {}, context, watcher).frames, 100'000);
  EXPECT_LT(watcher.growth(), 100'000);
}

}  // namespace
}  // namespace parallax::test
