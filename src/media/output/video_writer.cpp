#include "base/error.h"
#include "base/os/system.h"
#include "base/parallel.h"
#include "media/output/formats.h"
#include "media/output/frame_converter.h"
#include "media/video/pieces.h"
#include "media/video/video_file.h"

namespace parallax {
namespace {

struct EncodedPiece {
  av::Parameters stream;
  // In decoding order.
  std::vector<av::Packet> packets;
};

// Brings H.264 packets up to an average size with filler data, as a constant-rate encoder does.
void pad(std::vector<av::Packet>& packets, int64_t average_bytes) {
  int64_t missing = 0;
  for (const av::Packet& packet : packets) missing += average_bytes - packet->size;
  if (missing <= 0) return;
  const std::string filler =
      std::string("\0\0\1\x0c", 4) + std::string(missing / packets.size(), '\xff') + '\x80';
  for (const av::Packet& packet : packets) {
    const int size = packet->size;
    av::check(av_grow_packet(packet.get(), static_cast<int>(filler.size())), "cannot encode");
    std::ranges::copy(filler, packet->data + size);
  }
}

// Writes the pieces of a video, or of one shard, to its file.
class VideoWriter {
 public:
  VideoWriter(const FrameSource& source, const Output& output, const VideoFacts& facts)
      : source_(source),
        output_(output),
        format_(video_format_of(output.path)),
        pixels_(source.opaque() ? format_.opaque_pixels : format_.alpha_pixels),
        converter_(source, pixels_),
        planner_(format_.plan(converter_, output)),
        pieces_(source, output),
        first_(pieces_.frames().first),
        file_(output.path, facts, output.audio, output.shard) {}

  void write() {
    if (format_.intra_only) {
      write_with_one_encoder();
    } else {
      write_with_an_encoder_a_piece();
    }
    file_.commit();
  }

 private:
  void write_with_an_encoder_a_piece() {
    keep_large_blocks_off_the_heap();
    // Threads for which there is no piece draw ahead for those that encode.
    const auto threads_a_piece = static_cast<int>(std::max<int64_t>(output_.threads / pieces_.count(), 1));
    const std::vector<FrameRange> runs = pieces_.runs(output_.threads);
    parallel_in_order(output_.threads, std::ssize(runs), [&](int64_t i) {
      const auto run = std::make_shared<std::vector<EncodedPiece>>();
      for (int64_t k = runs[i].first; k < runs[i].end(); ++k)
        run->push_back(encode(pieces_[k], threads_a_piece));
      return [this, run] {
        for (const EncodedPiece& piece : *run) {
          for (const av::Packet& packet : piece.packets) file_.write(*piece.stream, *packet);
        }
      };
    });
  }

  // Threads do not change these codecs' bytes, and each FFV1 encoder takes 150 bytes a pixel.
  void write_with_one_encoder() {
    const PiecePlan plan = planner_(pieces_.frames());
    const av::Codec encoder = open(plan.options, output_.threads);
    const av::Parameters stream = av::parameters_of(*encoder);
    feed(*encoder, plan, pieces_, output_.threads, [&](av::Packet packet) { file_.write(*stream, *packet); });
  }

  EncodedPiece encode(FrameRange piece, int threads) const {
    const PiecePlan plan = planner_(piece);
    const av::Codec encoder = open(plan.options, 1);
    EncodedPiece encoded{av::parameters_of(*encoder)};
    // Frames of footage share nothing, so drawing several together would only take memory.
    const bool footage = source_.motion(piece.first + piece.count / 2).footage;
    feed(*encoder, plan, FrameRuns(piece, threads, footage ? 1 : frames_together(source_.size())), threads,
         [&](av::Packet packet) { encoded.packets.push_back(std::move(packet)); });
    if (output_.platform) {
      pad(encoded.packets,
          std::lround(output_.platform->least_video_rate / 8.0 / source_.rate().per_second()));
    }
    return encoded;
  }

  // Draws ranges of frames on several threads, and passes them through the encoder in order, to its end.
  void feed(AVCodecContext& encoder, const PiecePlan& plan, const auto& ranges, int threads,
            const std::function<void(av::Packet)>& take) const {
    parallel_in_order(threads, ranges.count(), [&](int64_t i) {
      return [&, frames = std::make_shared<std::vector<av::Frame>>(converter_.draw(ranges[i]))] {
        for (const av::Frame& frame : *frames) {
          plan.instruct(*frame);
          av::encode(encoder, &labelled(*frame, encoder), take);
        }
      };
    });
    av::encode(encoder, nullptr, take);
  }

  // Gives a frame its time in the file, and the stream's colour tags.
  AVFrame& labelled(AVFrame& frame, const AVCodecContext& encoder) const {
    frame.pts -= first_;
    frame.colorspace = encoder.colorspace;
    frame.color_range = encoder.color_range;
    frame.color_primaries = encoder.color_primaries;
    frame.color_trc = encoder.color_trc;
    return frame;
  }

  av::Codec open(const av::Options& options, int threads) const {
    av::Codec encoder = av::new_encoder(format_.encoder);
    constexpr int kMostThreads = 16;
    encoder->thread_count = std::min(threads, kMostThreads);
    encoder->width = source_.size().width;
    encoder->height = source_.size().height;
    encoder->sample_aspect_ratio = {1, 1};
    encoder->framerate = {source_.rate().frames, source_.rate().seconds};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->field_order = AV_FIELD_PROGRESSIVE;
    encoder->pix_fmt = pixels_;
    const bool yuv = av::is_yuv(pixels_);
    encoder->colorspace = yuv ? AVCOL_SPC_BT709 : AVCOL_SPC_RGB;
    encoder->color_range = yuv ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
    encoder->color_primaries = AVCOL_PRI_BT709;
    // The sRGB tag makes browsers show what a PNG shows, but sites expect BT.709 of an upload.
    encoder->color_trc = output_.platform ? AVCOL_TRC_BT709 : AVCOL_TRC_IEC61966_2_1;
    if (!format_.intra_only) encoder->chroma_sample_location = AVCHROMA_LOC_LEFT;
    av::open_encoder(*encoder, options);
    return encoder;
  }

  const FrameSource& source_;
  const Output& output_;
  const VideoFormat& format_;
  AVPixelFormat pixels_;
  FrameConverter converter_;
  Planner planner_;
  Pieces pieces_;
  int64_t first_;
  VideoFile file_;
};

VideoFacts facts_of(const FrameSource& source, const Output& output) {
  return {.rate = source.rate(),
          .frames = source.count(),
          .first_number = source.number(0),
          .scene_frames = output.scene_frames,
          .has_sound = is_consecutive(source) && output.audio != nullptr,
          .platform = output.platform};
}

}  // namespace

void write_video(const FrameSource& source, const Output& output) {
  const VideoFacts facts = facts_of(source, output);
  const std::string name = output.path.string();
  if (output.audio != nullptr && !facts.has_sound) {
    output.note(name + ": has no sound, because the frames are not consecutive");
  }
  const int most_seconds = output.platform ? output.platform->most_seconds : 0;
  if (most_seconds > 0 && source.rate().time_of(source.count()) > most_seconds) {
    output.note(fmt::format("{}: is longer than the {} seconds allowed for {}", name, most_seconds,
                            output.platform->name));
  }
  VideoWriter(source, output, facts).write();
}

}  // namespace parallax
