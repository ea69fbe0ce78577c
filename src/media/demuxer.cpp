// FFmpeg ends quietly wherever a file does, and skips what it cannot read. A damaged or cut-off file shows in
// three ways, and all are errors here: FFmpeg flags a packet as incomplete, it logs an error, or the packets
// stop short of the length that the file states.
#include "media/demuxer.h"

extern "C" {
#include <libavutil/avstring.h>
#include <libavutil/intreadwrite.h>
}

#include <algorithm>
#include <cstdarg>
#include <span>

#include "base/error.h"
#include "base/limits.h"
#include "base/os/interrupt.h"
#include "media/whole_file.h"

namespace parallax {
namespace {

constexpr const char* kSoundContainers = "mp3,ogg,wav,flac,aac,mov,matroska";
constexpr const char* kVideoContainers = "mov,matroska,yuv4mpegpipe,gif,apng";

// More than this after the end of the sound is not tags or padding, but the unfilled part of a download.
constexpr int kLongestTags = 16 << 10;

// Takes the place of FFmpeg's log, and prints nothing.
void note_error(void* source, int level, const char*, va_list) {
  if (level > AV_LOG_ERROR || !source || *static_cast<const AVClass**>(source) != avformat_get_class())
    return;
  if (void* flag = static_cast<AVFormatContext*>(source)->opaque) *static_cast<bool*>(flag) = true;
}
[[maybe_unused]] const bool kListening = (av_log_set_callback(note_error), true);

std::string_view packet_bytes(const AVPacket& packet) {
  return {reinterpret_cast<const char*>(packet.data), static_cast<size_t>(packet.size)};
}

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
    : path_(path), type_(type), failure_(path.string() + ": the file is damaged or cut off") {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) {
    fail("{}: cannot read: {}", path.string(), error ? error.message() : "it is not a regular file");
  }
  open(0);
}

void Demuxer::open(int64_t first_byte) {
  const std::string name = path_.string();
  const bool sound = type_ == AVMEDIA_TYPE_AUDIO;
  const std::string url = "file:" + fs::absolute(path_).string();
  // Playlists are recognised by their content, whatever their name, so only listing containers keeps them
  // out.
  const av::Options options{{"protocol_whitelist", "file"},
                            {"format_whitelist", sound ? kSoundContainers : kVideoContainers},
                            {"skip_initial_bytes", std::to_string(first_byte)}};
  AVFormatContext* context = nullptr;
  const int opened = av::with_options(
      options, [&](AVDictionary** set) { return avformat_open_input(&context, url.c_str(), nullptr, set); });
  if (opened == AVERROR(EACCES) || opened == AVERROR(EMFILE)) av::check(opened, name + ": cannot read");
  if (opened < 0) {
    fail("{}: not {}, or damaged; export it as one of those", name,
         sound ? "an MP3, Ogg, WAV, FLAC or AAC file" : "an MP4, WebM, MOV, MKV, GIF, APNG or y4m file");
  }
  context_.reset(context);
  header_end_ = avio_tell(context->pb);
  // For these, the log is the only word of an early end or a wrong checksum. A bad tag, which is harmless,
  // has been logged by now.
  if (is("matroska") || is("ogg")) context->opaque = logged_error_.get();
  av::check(avformat_find_stream_info(context, nullptr), failure_);
  const int index = av_find_best_stream(context, type_, -1, -1, nullptr, 0);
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

bool Demuxer::has_sound() const {
  return av_find_best_stream(context_.get(), AVMEDIA_TYPE_AUDIO, -1, -1, nullptr, 0) >= 0;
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
    if (*logged_error_) fail_cut_off();
    if (result == AVERROR_EOF) {
      if (!is_whole()) fail_cut_off();
      return nullptr;
    }
    av::check(result, failure_);
    end_byte_ = std::max(end_byte_, packet->pos + packet->size);
    if (packet->stream_index != stream_->index) continue;
    // A WAV that was written to a pipe ends in a short packet too.
    if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0 && !is("wav")) fail_cut_off();
    drop_trailing_tags(*packet);
    if (packet->size == 0 || open_joined_mp3(*packet)) continue;
    end_time_ = av_sat_add64(packet->pts, packet->duration);
    return packet;
  }
}

bool Demuxer::seek(double seconds) {
  // Matroska lists only the picture's keyframes, so the way to a video's sound is through those.
  const AVStream& guide = type_ == AVMEDIA_TYPE_AUDIO
                              ? *context_->streams[av_find_default_stream_index(context_.get())]
                              : *stream_;
  const auto timestamp =
      static_cast<int64_t>(std::clamp(seconds / av_q2d(guide.time_base) + 0.5, -0x1p62, 0x1p62));
  return av_seek_frame(context_.get(), guide.index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

void Demuxer::skip_other_streams() {
  for (AVStream* stream : std::span(context_->streams, context_->nb_streams)) {
    if (stream != stream_) stream->discard = AVDISCARD_ALL;
  }
  skips_others_ = true;
}

std::vector<int64_t> Demuxer::keyframes() const {
  std::vector<int64_t> timestamps;
  for (int i = 0; i < avformat_index_get_entries_count(stream_); ++i) {
    const AVIndexEntry* entry = avformat_index_get_entry(stream_, i);
    if ((entry->flags & AVINDEX_KEYFRAME) != 0) timestamps.push_back(entry->timestamp);
  }
  return timestamps;
}

// Where two MP3 files were joined, a packet starts with the tags that end one or begin the other. Reading
// starts again there, as in a new file.
bool Demuxer::open_joined_mp3(const AVPacket& packet) {
  constexpr std::string_view kTags[] = {"ID3", "TAG", "APETAGEX", "LYRICSBEGIN"};
  const std::string_view data = packet_bytes(packet);
  if (!is("mp3") || packet.pos <= header_end_ ||
      std::ranges::none_of(kTags, [&](std::string_view tag) { return data.starts_with(tag); })) {
    return false;
  }
  const size_t opening_tag = data.find("ID3");
  open(packet.pos + (opening_tag == data.npos ? 0 : static_cast<int64_t>(opening_tag)));
  return true;
}

// MP3 and FLAC have no framing around their sound, so whatever follows it comes in the last packet.
void Demuxer::drop_trailing_tags(AVPacket& packet) const {
  const std::string_view data = packet_bytes(packet);
  if (is("flac")) {
    constexpr int kId3Version1 = 128;
    const int sound = packet.size - kId3Version1;
    if (sound > 0 && data.substr(sound).starts_with("TAG") &&
        packet.pos + packet.size == avio_size(context_->pb)) {
      av_shrink_packet(&packet, sound);
    }
  } else if (is("mp3") && avio_feof(context_->pb) && !has_whole_mp3_frame(packet)) {
    if (data.starts_with('\xff') || packet.size > kLongestTags) fail_cut_off();
    av_shrink_packet(&packet, 0);
  }
}

bool Demuxer::is_whole() const {
  const int64_t size = avio_size(context_->pb);
  // FFmpeg has logged no error.
  if (is("matroska")) return true;
  if (is("wav")) return is_whole_wav();
  if (is("apng")) return bytes(size - 8, 4) == "IEND";
  if (is("gif")) return is_whole_gif(read_file(path_, limits::kAssetBytes));
  if (is("ogg")) {
    constexpr int64_t kTail = (64 << 10) + kLongestTags;
    return is_whole_ogg(bytes(std::max<int64_t>(size - kTail, 0), std::min(size, kTail)));
  }
  if (is("mov")) {
    const AVIndexEntry* last =
        avformat_index_get_entry(stream_, avformat_index_get_entries_count(stream_) - 1);
    // A fragment whose header is cut off adds nothing to the index.
    return last && last->pos + last->size <= size && (skips_others_ || bytes(end_byte_ + 4, 4) != "moof");
  }
  if (is("yuv4mpegpipe")) return end_byte_ == size;
  // Another frame would start so.
  if (is("aac")) return bytes(end_byte_, 1) != "\xff";
  // FLAC and most MP3 files state their length.
  return context_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE ||
         stream_->duration <= end_time_;
}

// FFmpeg does not pass on a length that the file is too short for. It stands just before the samples.
bool Demuxer::is_whole_wav() const {
  const std::string start = bytes(0, 36);
  const std::string field = bytes(header_end_ - 4, 4);
  const uint64_t room = avio_size(context_->pb) - header_end_;
  if (start.substr(12, 4) == "ds64") return AV_RL64(&start[28]) <= room;
  const uint32_t length = start.starts_with("RIFX") ? AV_RB32(field.data()) : AV_RL32(field.data());
  // A program that writes to a pipe cannot know the length, and states about 2 or 4 GB.
  return length <= room || length >= 0xffff0000 || (length >= 0x7fff0000 && length <= 0x80000000);
}

// Zeros past the end. Reading them loses the demuxer's place.
std::string Demuxer::bytes(int64_t offset, int64_t count) const {
  std::string bytes(count, '\0');
  if (avio_seek(context_->pb, offset, SEEK_SET) >= 0) {
    avio_read(context_->pb, reinterpret_cast<uint8_t*>(bytes.data()), static_cast<int>(count));
  }
  return bytes;
}

void Demuxer::fail_cut_off() const { fail("{}; copy or export it again", failure_); }

FrameRate frame_rate_of(AVRational rate) {
  const auto exact = FrameRate::parse(fmt::format("{}/{}", rate.num, rate.den));
  const auto rounded = FrameRate::parse(fmt::format("{:.4f}", av_q2d(rate)));
  // Matroska stores a frame's length in nanoseconds, from which FFmpeg makes 19001/317 of 60000/1001.
  if (rounded && (!exact || rounded->seconds == 1001)) return *rounded;
  return exact.value_or(FrameRate{});
}

}  // namespace parallax
