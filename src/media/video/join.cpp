#include "media/video/join.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "media/demuxer.h"
#include "media/output/hashes_file.h"
#include "media/video/video_file.h"

namespace parallax {
namespace {

struct Part {
  std::string name;
  PartTag tag;
  // Null for hashes.
  av::Parameters stream;
};

bool is_hashes(const fs::path& path) { return extension_of(path) == ".hashes"; }

// The tag is a comment on the line after the header.
Part examine_hashes(const fs::path& path) {
  const std::string text = read_file(path, limits::kAssetBytes);
  const size_t comment = std::min(text.find("\n# "), text.size());
  const std::string line = text.substr(comment, text.find('\n', comment + 1) - comment);
  return {path.string(),
          PartTag::parse(line.empty() ? "" : std::string(trim(line.substr(3))), path.string())};
}

Part examine_part(const fs::path& path) {
  if (is_hashes(path)) return examine_hashes(path);
  const Demuxer file(path, AVMEDIA_TYPE_VIDEO);
  Part part{path.string(), PartTag::parse(file.comment(), path.string()),
            av::Parameters(av::allocated(avcodec_parameters_alloc()))};
  av::check(avcodec_parameters_copy(part.stream.get(), file.stream().codecpar), file.failure());
  if (file.has_side_alpha()) part.stream->format = AV_PIX_FMT_YUVA420P;
  return part;
}

bool same_header(const AVCodecParameters& a, const AVCodecParameters& b) {
  return a.codec_id == b.codec_id && a.width == b.width && a.height == b.height && a.format == b.format &&
         std::equal(a.extradata, a.extradata + a.extradata_size, b.extradata, b.extradata + b.extradata_size);
}

// Every part of one render, in order.
std::vector<Part> complete_set(const std::vector<fs::path>& paths) {
  if (paths.empty()) fail("there are no parts to join");
  std::vector<Part> parts;
  for (const fs::path& path : paths) {
    const Part& part = parts.emplace_back(examine_part(path));
    const Part& first = parts.front();
    if (part.tag.shard.render != first.tag.shard.render || part.tag.shard.count != first.tag.shard.count ||
        part.tag.whole != first.tag.whole || !part.stream != !first.stream ||
        (part.stream && !same_header(*part.stream, *first.stream))) {
      fail("{}: is from another render than {}; write all parts from the same scene, options and release",
           part.name, first.name);
    }
  }
  const auto index_of = [](const Part& part) { return part.tag.shard.index; };
  std::ranges::stable_sort(parts, {}, index_of);
  const int count = parts.front().tag.shard.count;
  if (const auto twin = std::ranges::adjacent_find(parts, {}, index_of); twin != parts.end()) {
    fail("{} and {} are both part {} of {}; give each part once", twin[0].name, twin[1].name, index_of(*twin),
         count);
  }
  for (int index = 1; index <= count; ++index) {
    if (index <= std::ssize(parts) && index_of(parts[index - 1]) == index) continue;
    const int64_t others = count - std::ssize(parts) - 1;
    fail("part {0} of {1} is missing{2}; write it with --shard {0}/{1}", index, count,
         others > 0 ? ", and " + count_of(others, "other") : "");
  }
  return parts;
}

void check_count(int64_t frames, const VideoFacts& whole, const Output& output) {
  if (frames == whole.frames && frames > 0) return;
  fail("{}: the parts hold {} of the render's {}; write them again", output.path.string(), frames,
       count_of(whole.frames, "frame"));
}

JoinedVideo join_hashes(const std::vector<Part>& parts, const Output& output) {
  OutputFile file(output.path);
  JoinedVideo joined;
  for (const Part& part : parts) {
    const HashesFile hashes = read_hashes(part.name);
    std::string text =
        &part == &parts.front() ? hashes_header(hashes.size, hashes.rate, hashes.revision) : "";
    for (const auto& [frame, hash] : hashes.lines) text += hashes_line(frame, hash);
    file.write(text);
    joined = {joined.frames + std::ssize(hashes.lines), hashes.size, hashes.rate};
  }
  check_count(joined.frames, parts.front().tag.whole, output);
  file.commit();
  return joined;
}

JoinedVideo join_video(const std::vector<Part>& parts, const Output& output) {
  const AVCodecParameters& stream = *parts.front().stream;
  const VideoFacts& whole = parts.front().tag.whole;
  VideoFile file(output.path, whole, output.audio, std::nullopt);
  for (const Part& part : parts) {
    Demuxer source(part.name, AVMEDIA_TYPE_VIDEO);
    const int64_t first = file.frames_written();
    std::optional<int64_t> origin;
    while (const av::Packet packet = source.next()) {
      origin = origin.value_or(packet->pts);
      packet->pts = first + av_rescale_q(packet->pts - *origin, source.stream().time_base,
                                         {whole.rate.seconds, whole.rate.frames});
      file.write(stream, *packet);
    }
  }
  check_count(file.frames_written(), whole, output);
  file.commit();
  if (whole.has_sound && !output.audio) {
    output.note(output.path.string() + ": has no sound; pass --scene to add the scene's");
  }
  return {whole.frames, {stream.width, stream.height}, whole.rate};
}

}  // namespace

Shard shard_of(const fs::path& part) { return examine_part(part).tag.shard; }

JoinedVideo join_parts(const std::vector<fs::path>& paths, const Output& output) {
  const std::string name = output.path.string();
  const AVCodecID codec = is_hashes(output.path)
                              ? AV_CODEC_ID_NONE
                              : av::new_encoder(video_format_of(output.path).encoder)->codec_id;
  const std::vector<Part> parts = complete_set(paths);
  const Part& first = parts.front();
  if (codec != (first.stream ? first.stream->codec_id : AV_CODEC_ID_NONE)) {
    fail("{}: joining cannot change the format; give the output the extension of {}", name, first.name);
  }
  return first.stream ? join_video(parts, output) : join_hashes(parts, output);
}

}  // namespace parallax
