#include "media/video/conformance.h"

extern "C" {
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <fstream>

#include "base/error.h"

namespace parallax {
namespace {

// The lowest level, times ten, that allows this rate. H.264's table A-1 has the rates, and A-2 the factors.
int level_for(double bits_a_second, int profile) {
  struct Level {
    int number;
    int rate;
  };
  constexpr Level kLevels[] = {{10, 64},      {11, 192},     {12, 384},     {13, 768},    {20, 2'000},
                               {21, 4'000},   {30, 10'000},  {31, 14'000},  {32, 20'000}, {41, 50'000},
                               {50, 135'000}, {51, 240'000}, {61, 480'000}, {62, 800'000}};
  constexpr int kHighProfile = 100;
  const double factor = profile == kHighProfile ? 1250 : 4000;
  for (const Level level : kLevels) {
    if (bits_a_second <= level.rate * factor) return level.number;
  }
  return std::rbegin(kLevels)->number;
}

}  // namespace

void conform_prores(AVCodecParameters& stream) {
  if (stream.codec_id != AV_CODEC_ID_PRORES) return;
  const AVPixFmtDescriptor* pixels = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(stream.format));
  if (pixels != nullptr && (pixels->flags & AV_PIX_FMT_FLAG_ALPHA) != 0) stream.bits_per_coded_sample = 32;
}

void conform_prores(const AVCodecParameters& stream, AVPacket& frame) {
  // Places in the frame's header.
  constexpr int kVersion = 11;
  constexpr int kChromaAndInterlace = 20;
  constexpr int kAlphaType = 25;
  if (stream.codec_id != AV_CODEC_ID_PRORES || frame.size <= kAlphaType) return;
  av::check(av_packet_make_writable(&frame), "cannot encode");
  frame.data[kVersion] = 1;
  frame.data[kChromaAndInterlace] &= 0xcc;
  frame.data[kAlphaType] &= 0x0f;
}

void H264Level::add(const AVPacket& frame) {
  recent_.push_back(frame.size);
  recent_bytes_ += frame.size;
  if (std::ssize(recent_) > std::max<int64_t>(rate_.count_in(1), 1)) {
    recent_bytes_ -= recent_.front();
    recent_.pop_front();
  }
  most_bytes_ = std::max(most_bytes_, recent_bytes_);
}

double H264Level::peak_bit_rate() const {
  return 8 * static_cast<double>(most_bytes_) / std::min(rate_.time_of(std::ssize(recent_)), 1.0);
}

void H264Level::raise_in(const fs::path& mp4, const std::string& name) const {
  // Places after the start of the avcC box's name. It states the level, and so does the parameter set in it.
  constexpr size_t kProfile = 5;
  constexpr size_t kLevel = 7;
  constexpr size_t kLevelInParameterSet = 15;
  std::fstream file(mp4, std::ios::in | std::ios::out | std::ios::binary);
  std::string start(4096, '\0');
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  const size_t box = start.find("avcC");
  if (box == std::string::npos || box + kLevelInParameterSet >= start.size()) {
    fail("{}: cannot write: its header cannot be read back", name);
  }
  const int level = level_for(peak_bit_rate(), static_cast<uint8_t>(start[box + kProfile]));
  if (level <= start[box + kLevel]) return;
  start[box + kLevel] = start[box + kLevelInParameterSet] = static_cast<char>(level);
  // A short file has been read past its end.
  file.clear();
  if (!file.seekp(0).write(start.data(), std::ssize(start)).flush()) {
    fail("{}: cannot write: its header cannot be updated", name);
  }
}

}  // namespace parallax
