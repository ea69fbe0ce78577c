#include "media/video/muxer.h"

#include "base/os/interrupt.h"

namespace parallax {

Muxer::Muxer(const fs::path& path, const char* format)
    : file_(path), failure_(path.string() + ": cannot write") {
  // To move an MP4's index to the front, the muxer opens this name a second time.
  const std::string url = "file:" + file_.unfinished_path().string();
  AVFormatContext* context = nullptr;
  av::check(avformat_alloc_output_context2(&context, nullptr, format, url.c_str()), failure_);
  context_.reset(context);
  context->flags |= AVFMT_FLAG_BITEXACT;
  av::check(avio_open(&context->pb, url.c_str(), AVIO_FLAG_WRITE), failure_);
}

Muxer::~Muxer() { avio_closep(&context_->pb); }

AVStream& Muxer::add_stream(const AVCodecParameters& parameters, AVRational time_base) {
  AVStream& stream = *av::allocated(avformat_new_stream(context_.get(), nullptr));
  av::check(avcodec_parameters_copy(stream.codecpar, &parameters), failure_);
  stream.time_base = time_base;
  time_bases_.push_back(time_base);
  return stream;
}

void Muxer::set_comment(const std::string& comment) {
  av::check(av_dict_set(&context_->metadata, "comment", comment.c_str(), 0), failure_);
}

void Muxer::start(const av::Options& options) {
  av::check(av::with_options(options,
                             [&](AVDictionary** set) { return avformat_write_header(context_.get(), set); }),
            failure_);
}

void Muxer::write(int stream, AVPacket& packet) {
  stop_if_interrupted();
  packet.stream_index = stream;
  av_packet_rescale_ts(&packet, time_bases_[stream], context_->streams[stream]->time_base);
  av::check(av_interleaved_write_frame(context_.get(), &packet), failure_);
}

const fs::path& Muxer::finish() {
  av::check(av_write_trailer(context_.get()), failure_);
  avio_flush(context_->pb);
  av::check(context_->pb->error, failure_);
  av::check(avio_closep(&context_->pb), failure_);
  return file_.unfinished_path();
}

void Muxer::commit() {
  if (context_->pb != nullptr) finish();
  file_.commit();
}

}  // namespace parallax
