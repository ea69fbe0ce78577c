#include "jobs/diff/report.h"

#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "base/maths.h"
#include "base/os/folder_lock.h"
#include "embedded/kReportPage.h"
#include "embedded/kReportScript.h"
#include "embedded/kReportStyle.h"
#include "jobs/diff/summary.h"
#include "jobs/markup.h"
#include "media/image/png_writer.h"

namespace parallax {
namespace {

using nlohmann::ordered_json;

// These bound a report's size, however many frames differ.
constexpr int64_t kMostBars = 600;
constexpr int64_t kMostPictured = 24;
constexpr int64_t kMostPicturedPixels = int64_t{12} * 1920 * 1080;

// The names of the pictures that the folder's report shows, which are the only files that a new report may
// replace or remove. Fails if the folder has an index.html that is no report.
std::set<std::string> pictures_of_report(const fs::path& folder) {
  constexpr size_t kLargestPage = size_t{1} << 30;
  const fs::path file = resolved(folder / "index.html");
  std::error_code missing;
  if (!fs::exists(fs::symlink_status(file, missing))) return {};
  const std::string page = fs::is_regular_file(file, missing) ? read_file(file, kLargestPage) : "";
  // Every release's report has both.
  if (page.find(" · parallax diff</title>") == std::string::npos ||
      page.find(R"(<code id="expected-name">)") == std::string::npos) {
    fail("{}: this is not a report, and would be replaced; give --report a folder of its own",
         (folder / "index.html").string());
  }
  static const std::regex kPicture(R"re("file":"(frame-\d{1,9}-(expected|actual|difference)\.png)")re");
  std::set<std::string> names;
  for (std::sregex_iterator found(page.begin(), page.end(), kPicture), end; found != end; ++found) {
    names.insert(found->str(1));
  }
  return names;
}

// A bar for each frame; or for each few, showing the worst of them.
ordered_json timeline_of(const Comparison& comparison) {
  const Numbers& numbers = comparison.numbers;
  const size_t length = maths::ceil_div(std::ssize(numbers), kMostBars);
  ordered_json bars = ordered_json::array();
  auto frame = comparison.differences.begin();
  for (size_t start = 0; start < numbers.size(); start += length) {
    const int64_t last = numbers[std::min(start + length, numbers.size()) - 1];
    const auto end =
        std::ranges::upper_bound(frame, comparison.differences.end(), last, {}, &FrameDifference::number);
    ordered_json bar{{"first", numbers[start]}, {"last", last}};
    if (frame != end) {
      bar["worst"] = json_of(*std::ranges::max_element(frame, end, {}, &FrameDifference::pixels));
    }
    bars.push_back(std::move(bar));
    frame = end;
  }
  return bars;
}

std::vector<FrameDifference> frames_to_picture(const Comparison& comparison) {
  int64_t area = int64_t{1920} * 1080;
  if (!comparison.differences.empty()) {
    const Size size = comparison.differences.front().actual_size;
    if (size != Size()) area = int64_t{size.width} * size.height;
  }
  return comparison.sample(std::clamp<int64_t>(kMostPicturedPixels / area, 2, kMostPictured));
}

bool has_picture(const Side& side, int64_t number) {
  return side.kind() != Side::Kind::kHashes && side.has(number);
}

ordered_json write_pictures(const fs::path& folder, Side& expected, Side& actual,
                            const FrameDifference& frame, const Tolerance& tolerance) {
  ordered_json json = json_of(frame);
  const auto write = [&](const char* role, const RgbaImage& image) {
    const std::string name = fmt::format("frame-{}-{}.png", frame.number, role);
    write_png(folder / name, image);
    json[role] = {{"file", name}, {"width", image.width()}, {"height", image.height()}};
  };
  const auto picture = [&](const char* role, Side& side) {
    if (!has_picture(side, frame.number)) return RgbaImage();
    RgbaImage image = side.rows(frame.number).image();
    write(role, image);
    return image;
  };
  const RgbaImage before = picture("expected", expected);
  const RgbaImage after = picture("actual", actual);
  if (frame.kind == FrameDifference::Kind::kPixels) {
    write("difference", picture_of_difference(before, after, tolerance));
  }
  return json;
}

}  // namespace

void check_report_folder(const fs::path& folder, const Side& side) {
  const fs::path location = resolved(folder / "index.html").parent_path();
  if (side.kind() == Side::Kind::kFolder && location == resolved(side.file_of(0)).parent_path()) {
    fail("{}: this folder's frames are being compared; give the report a folder of its own", folder.string());
  }
  InputGuard guard;
  side.protect(guard);
  guard.check(folder / "index.html");
  for (const std::string& picture : pictures_of_report(folder)) guard.check(folder / picture);
}

void write_report(const fs::path& folder, Side& expected, Side& actual, const Comparison& comparison,
                  const Tolerance& tolerance, int threads) {
  OutputFile page(folder / "index.html");
  const std::vector<FrameDifference> frames = frames_to_picture(comparison);
  Numbers numbers(frames.size());
  std::ranges::transform(frames, numbers.begin(), &FrameDifference::number);
  expected.prepare(numbers);
  actual.prepare(numbers);
  const Scratch scratch(folder / "pictures");
  std::vector<ordered_json> pictured(frames.size());
  parallel_for(threads, std::ssize(frames), [&](int64_t i) {
    pictured[i] = write_pictures(scratch.path(), expected, actual, frames[i], tolerance);
  });

  const FrameDifference* worst = comparison.worst();
  const ordered_json data{{"expected", comparison.expected},
                          {"actual", comparison.actual},
                          {"summary", summary(comparison)},
                          {"passed", !comparison.differs()},
                          {"different", comparison.differences.size()},
                          {"worst", worst != nullptr ? ordered_json(worst->number) : ordered_json()},
                          {"bars", timeline_of(comparison)},
                          {"frames", pictured}};
  page.write(fill_template(kReportPage, {{"title", escape_markup(headline(comparison))},
                                         {"style", kReportStyle},
                                         {"script", kReportScript},
                                         {"data", json_for_script(data)}}));
  const FolderLock lock(folder);
  std::set<std::string> old = pictures_of_report(folder);
  std::vector<fs::path> fresh;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch.path())) {
    if (entry.path().extension() != ".png") continue;
    const fs::path& name = fresh.emplace_back(entry.path().filename());
    if (old.erase(name) == 0 && fs::exists(fs::symlink_status(folder / name))) {
      fail("{}: this is not a picture of the folder's report, and would be replaced; move it away",
           (folder / name).string());
    }
  }
  // First, because it is the last step that an interrupt or a full disk can stop.
  page.commit();
  for (const fs::path& name : fresh) move_into_place(scratch.path() / name, folder / name);
  for (const std::string& name : old) fs::remove(folder / name);
}

}  // namespace parallax
