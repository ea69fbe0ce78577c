#include <charconv>
#include <sstream>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "media/output/hashes_file.h"

namespace parallax {
namespace {

constexpr std::string_view kSignature = "# parallax hashes";

std::optional<Digest> parse_digest(std::string_view text) {
  constexpr size_t kHalf = 16;
  const auto half = [&](size_t at, uint64_t& value) {
    const char* end = text.data() + at + kHalf;
    return std::from_chars(text.data() + at, end, value, 16).ptr == end;
  };
  Digest digest;
  if (text.size() != 2 * kHalf || !half(0, digest.high) || !half(kHalf, digest.low)) return {};
  return digest;
}

class Reader {
 public:
  explicit Reader(const fs::path& path) : name_(path.string()) {}

  void read(std::string_view line) {
    ++line_number_;
    line = trim(without_bom(line));
    if (line.starts_with(kSignature)) return read_header(line.substr(kSignature.size()));
    if (line.empty() || line.starts_with('#')) return;
    if (line.starts_with("<<<<<<<")) refuse("this is an unresolved merge conflict; render the file again");
    if (line.starts_with("version https://git-lfs")) refuse("this is a Git LFS pointer; run `git lfs pull`");
    if (!has_header_) refuse_header();
    const size_t space = std::min(line.find_first_of(" \t"), line.size());
    const auto frame = parse_integer(line.substr(0, space));
    const auto hash = parse_digest(trim(line.substr(space)));
    if (!frame || *frame < 0 || *frame >= limits::kFrames || !hash) {
      refuse("expected a frame number, a space and 32 hexadecimal digits; render the file again");
    }
    file_.lines.push_back({*frame, *hash});
  }

  HashesFile finish() {
    if (!has_header_) refuse_header();
    using Line = HashesFile::Line;
    std::ranges::sort(file_.lines, {}, &Line::frame);
    const auto twice = std::ranges::adjacent_find(file_.lines, {}, &Line::frame);
    if (twice != file_.lines.end()) {
      fail("{}: frame {} is listed twice; render the file again", name_, twice->frame);
    }
    return std::move(file_);
  }

 private:
  void read_header(std::string_view fields) {
    std::istringstream words{std::string(fields)};
    int version = 0;
    words >> version;
    if (version > kHashesVersion) {
      refuse(
          fmt::format("the file is in version {}, and this parallax reads up to version {}; upgrade parallax",
                      version, kHashesVersion));
    }
    Size size;
    std::optional<FrameRate> rate;
    int revision = HashesFile().revision;
    for (std::string word; words >> word;) {
      char times = 0;
      if (word.starts_with("size=")) std::istringstream(word.substr(5)) >> size.width >> times >> size.height;
      if (word.starts_with("fps=")) rate = FrameRate::parse(word.substr(4));
      if (word.starts_with("revision=")) std::istringstream(word.substr(9)) >> revision;
    }
    if (version < 1 || size.width < 1 || size.height < 1 || !rate || revision < 1) refuse_header();
    if (has_header_ && (size != file_.size || rate != file_.rate || revision != file_.revision)) {
      refuse("this header disagrees with the first; keep each render's hashes in a file of its own");
    }
    file_.size = size;
    file_.rate = *rate;
    file_.revision = revision;
    has_header_ = true;
  }

  [[noreturn]] void refuse(std::string_view why) const { fail("{}:{}: {}", name_, line_number_, why); }
  [[noreturn]] void refuse_header() const {
    refuse(fmt::format("expected a header such as \"{}\", in UTF-8; make the file with `parallax render`",
                       trim(hashes_header({1920, 1080}, {}))));
  }

  std::string name_;
  int64_t line_number_ = 0;
  bool has_header_ = false;
  HashesFile file_;
};

}  // namespace

HashesFile read_hashes(const fs::path& path) {
  const std::string text = read_file(path, limits::kAssetBytes);
  Reader reader(path);
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    reader.read(std::string_view(text).substr(start, end - start));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return reader.finish();
}

}  // namespace parallax
