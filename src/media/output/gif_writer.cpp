#include <atomic>
#include <cstring>

#include "base/error.h"
#include "base/maths.h"
#include "base/parallel.h"
#include "media/output/formats.h"
#include "media/output/palette.h"
#include "media/video/muxer.h"

namespace parallax {
namespace {

constexpr AVRational kHundredths{1, 100};

// One palette serves all frames, since colours would flicker from one palette to the next. The GIF has
// `count` frames, `step` apart.
Palette palette_for(const FrameSource& source, int64_t count, int64_t step, int threads) {
  std::vector<Histogram> histograms(std::min<int64_t>(threads, count));
  std::atomic<int64_t> next = 0;
  parallel_for(threads, std::ssize(histograms), [&](int64_t thread) {
    for (int64_t i = next++; i < count; i = next++)
      histograms[thread].add(draw_frame(source, i * step).view());
  });
  for (size_t i = 1; i < histograms.size(); ++i) histograms.front().merge(histograms[i]);
  return {histograms.front(), source.opaque()};
}

av::Frame draw_with(const Palette& palette, const FrameSource& source, int64_t index) {
  av::Frame frame = av::new_frame(source.size(), AV_PIX_FMT_PAL8);
  av::check(av_frame_get_buffer(frame.get(), 0), "cannot encode");
  palette.map(draw_frame(source, index).view(), {frame->data[0], source.size(), frame->linesize[0]});
  std::memcpy(frame->data[1], palette.entries().data(), AVPALETTE_SIZE);
  return frame;
}

av::Codec open_gif_encoder(const FrameSource& source) {
  av::Codec encoder = av::new_encoder("gif");
  encoder->width = source.size().width;
  encoder->height = source.size().height;
  encoder->pix_fmt = AV_PIX_FMT_PAL8;
  encoder->time_base = kHundredths;
  // Storing only what changed is right only if no pixel ever has to become clear.
  av::open_encoder(*encoder, {{"gifflags", source.opaque() ? "offsetting+transdiff" : "0"}});
  return encoder;
}

// Makes a frame give way to transparency. The encoder leaves in place one that has no clear pixel.
void clear_after(AVPacket& frame) {
  const std::string_view bytes(reinterpret_cast<const char*>(frame.data), frame.size);
  constexpr size_t kHeaderAndPalette = 13 + 3 * 256;
  const size_t control = bytes.find("\x21\xf9\x04", bytes.starts_with("GIF") ? kHeaderAndPalette : 0);
  constexpr uint8_t kHasClearEntry = 1;
  constexpr uint8_t kRestoreBackground = 2 << 2;
  if (control == bytes.npos || (frame.data[control + 3] & kHasClearEntry)) return;
  frame.data[control + 3] = kRestoreBackground | kHasClearEntry;
  frame.data[control + 6] = Palette::kClear;
}

}  // namespace

void write_gif(const FrameSource& source, const Output& output) {
  // Browsers show a frame for a tenth of a second if it asks for less than two hundredths.
  const auto step = static_cast<int64_t>(std::ceil(source.rate().per_second() / 50));
  const int64_t count = maths::ceil_div(source.count(), step);
  if (step > 1) {
    output.note(fmt::format("{}: a GIF plays at most 50 frames a second, so it has one frame in {}",
                            output.path.string(), step));
  }
  const auto time_of = [&](int64_t i) {
    return av_rescale_q(std::min(i * step, source.count()), {source.rate().seconds, source.rate().frames},
                        kHundredths);
  };
  Muxer file(output.path, "gif");
  file.add_stream(*av::parameters_of(*open_gif_encoder(source)), kHundredths);
  file.start({{"final_delay", std::to_string(std::max<int64_t>(time_of(count) - time_of(count - 1), 2))}});
  const Palette palette = palette_for(source, count, step, output.threads);
  // A frame is coded against the one before it and no other. So an encoder that is first shown that one gives
  // the same bytes as any other, and each thread can take a run.
  constexpr int64_t kLongestRun = 32;
  const FrameRuns runs({0, count}, output.threads, kLongestRun);
  parallel_in_order(output.threads, runs.count(), [&](int64_t run) {
    const int64_t first = runs[run].first;
    const av::Codec encoder = open_gif_encoder(source);
    const auto packets = std::make_shared<std::vector<av::Packet>>();
    for (int64_t i = std::max<int64_t>(first - 1, 0); i < runs[run].end(); ++i) {
      const av::Frame frame = draw_with(palette, source, i * step);
      frame->pts = time_of(i);
      av::encode(*encoder, frame.get(), [&](av::Packet packet) {
        if (!source.opaque()) clear_after(*packet);
        if (i >= first) packets->push_back(std::move(packet));
      });
    }
    return [&file, packets] {
      for (const av::Packet& packet : *packets) file.write(0, *packet);
    };
  });
  file.commit();
}

}  // namespace parallax
