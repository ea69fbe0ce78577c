#include "media/demuxer.h"

extern "C" {
#include <libavutil/avstring.h>
}

#include "base/error.h"
#include "base/os/interrupt.h"

namespace parallax {
namespace {

constexpr const char* kSoundContainers = "mp3,ogg,wav,flac,aac,mov,matroska";
constexpr const char* kVideoContainers = "mov,matroska,yuv4mpegpipe,gif";

// A parser gives nothing back until it has all the bytes that a frame's header promises.
bool has_whole_mp3_frame(const AVPacket& packet) {
  const av::Owned<AVCodecParserContext, av_parser_close> parser(
      av::allocated(av_parser_init(AV_CODEC_ID_MP3)));
  const av::Codec findings(av::allocated(avcodec_alloc_context3(nullptr)));
  findings->codec_id = AV_CODEC_ID_MP3;
  uint8_t* frame = nullptr;
  int size = 0;
  av_parser_parse2(parser.get(), findings.get(), &frame, &size, packet.data, packet.size, AV_NOPTS_VALUE,
                   AV_NOPTS_VALUE, 0);
  return size > 0;
}

}  // namespace

Demuxer::Demuxer(const fs::path& path, AVMediaType type)
    : failure_(path.string() + ": the file is damaged or cut off") {
  const std::string name = path.string();
  std::error_code error;
  if (!fs::is_regular_file(path, error)) {
    fail("{}: cannot read: {}", name, error ? error.message() : "it is not a regular file");
  }
  const bool sound = type == AVMEDIA_TYPE_AUDIO;
  const std::string url = "file:" + fs::absolute(path).string();
  // Playlists are recognised by their content, whatever their name, so only listing containers keeps them
  // out.
  const av::Options options{{"protocol_whitelist", "file"},
                            {"format_whitelist", sound ? kSoundContainers : kVideoContainers}};
  AVFormatContext* context = nullptr;
  const int opened = av::with_options(
      options, [&](AVDictionary** set) { return avformat_open_input(&context, url.c_str(), nullptr, set); });
  if (opened == AVERROR(EACCES) || opened == AVERROR(EMFILE)) av::check(opened, name + ": cannot read");
  if (opened < 0) {
    fail("{}: not {}, or damaged; export it as one of those", name,
         sound ? "an MP3, Ogg, WAV, FLAC or AAC file" : "an MP4, WebM, MOV, MKV, GIF or y4m file");
  }
  context_.reset(context);
  av::check(avformat_find_stream_info(context, nullptr), failure_);
  const int index = av_find_best_stream(context, type, -1, -1, nullptr, 0);
  if (index < 0) fail("{}: the file has no {}", name, sound ? "sound" : "picture");
  stream_ = context->streams[index];
}

bool Demuxer::is(const char* container) const {
  return av_match_name(container, context_->iformat->name) != 0;
}

std::string Demuxer::comment() const {
  const AVDictionaryEntry* entry = av_dict_get(context_->metadata, "comment", nullptr, 0);
  return entry ? entry->value : "";
}

bool Demuxer::has_side_alpha() const {
  const AVCodecID codec = stream_->codecpar->codec_id;
  const AVDictionaryEntry* mode = av_dict_get(stream_->metadata, "alpha_mode", nullptr, 0);
  return (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9) && mode &&
         std::string_view(mode->value) == "1";
}

av::Packet Demuxer::next() {
  while (true) {
    stop_if_interrupted();
    av::Packet packet = av::new_packet();
    const int result = av_read_frame(context_.get(), packet.get());
    if (result == AVERROR_EOF) {
      if (!is_whole()) fail_cut_off();
      return nullptr;
    }
    av::check(result, failure_);
    if (packet->stream_index != stream_->index) continue;
    drop_trailing_tags(*packet);
    if (packet->size == 0) continue;
    end_byte_ = packet->pos + packet->size;
    end_time_ = av_sat_add64(packet->pts, packet->duration);
    return packet;
  }
}

// MP3 and FLAC have no framing around their sound, so whatever follows it comes in the last packet.
void Demuxer::drop_trailing_tags(AVPacket& packet) const {
  const std::string_view data(reinterpret_cast<const char*>(packet.data), packet.size);
  if (is("flac")) {
    constexpr int kId3Version1 = 128;
    const int sound = packet.size - kId3Version1;
    if (sound > 0 && data.substr(sound).starts_with("TAG") &&
        packet.pos + packet.size == avio_size(context_->pb)) {
      av_shrink_packet(&packet, sound);
    }
  } else if (is("mp3") && avio_feof(context_->pb) && !has_whole_mp3_frame(packet)) {
    // More than tags and padding would take is the unfilled part of a download.
    constexpr int kLongestTags = 16 << 10;
    if (data.starts_with('\xff') || packet.size > kLongestTags) fail_cut_off();
    av_shrink_packet(&packet, 0);
  }
}

bool Demuxer::is_whole() const {
  const FileBytes file = bytes();
  if (is("gif")) return is_whole_gif(file);
  if (is("wav")) return is_whole_wav(file);
  if (is("ogg")) return is_whole_ogg(file);
  if (is("matroska")) return is_whole_matroska(file);
  if (is("mov")) {
    // The index notices a file that ends between two boxes.
    const AVIndexEntry* last =
        avformat_index_get_entry(stream_, avformat_index_get_entries_count(stream_) - 1);
    return is_whole_mp4(file) && last && last->pos + last->size <= file.size();
  }
  if (is("yuv4mpegpipe")) return end_byte_ == file.size();
  // Another frame would start so.
  if (is("aac")) return file.byte(end_byte_) != 0xff;
  // FLAC and most MP3 files state their length.
  return context_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE ||
         stream_->duration <= end_time_;
}

// Reading them loses the demuxer's place.
FileBytes Demuxer::bytes() const {
  return {avio_size(context_->pb), [io = context_->pb](int64_t offset, int count) {
            std::string bytes(count, '\0');
            if (avio_seek(io, offset, SEEK_SET) >= 0)
              avio_read(io, reinterpret_cast<uint8_t*>(bytes.data()), count);
            return bytes;
          }};
}

void Demuxer::fail_cut_off() const { fail("{}; copy or export it again", failure_); }

}  // namespace parallax
