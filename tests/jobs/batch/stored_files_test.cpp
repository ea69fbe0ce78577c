// What release 0.2.0 wrote must open for ever. Never regenerate tests/stored.
#include <nlohmann/json.hpp>

#include "jobs/batch/batch_state.h"
#include "support/workspace.h"

namespace parallax::test {
namespace {

class StoredFiles : public ProgramTest {
 protected:
  StoredFiles() { fs::copy(source_dir() / "tests/stored/0.2.0", folder_ / ".", fs::copy_options::recursive); }
};

TEST_F(StoredFiles, TheSceneStillGivesItsHashesAndFrames) {
  EXPECT_THAT(output_of("parallax diff batch/scene.hashes scene.json"), testing::HasSubstr("5 frames match"));
  output_of("parallax diff batch/scene scene.json --frames 0-1");
}

TEST_F(StoredFiles, TheBatchStateStillVouchesForItsOutputs) {
  const BatchState state(folder_ / "batch");
  const std::vector<std::string> records = folder_.list("batch/.parallax-batch");
  ASSERT_EQ(records.size(), 2U);
  for (const std::string& name : records) {
    const auto record = nlohmann::json::parse(folder_.read("batch/.parallax-batch/" + name));
    const fs::path output = folder_ / "batch" / record["output"].get<std::string>();
    const std::string hex = record["job"];
    const Digest job{std::stoull(hex.substr(0, 16), nullptr, 16), std::stoull(hex.substr(16), nullptr, 16)};
    EXPECT_TRUE(state.has(output, job)) << output;
    EXPECT_FALSE(state.has(output, {})) << output;
  }
}

TEST_F(StoredFiles, ItsFramesAndItsReportCanBeReplaced) {
  output_of(
      "parallax batch scene.json -o 'batch/{scene}/'; parallax diff scene.json batch/scene --report report");
  EXPECT_THAT(folder_.list("report"), testing::ElementsAre("index.html"));
}

}  // namespace
}  // namespace parallax::test
