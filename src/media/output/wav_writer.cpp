#include "media/audio/sound_encoder.h"
#include "media/output/formats.h"
#include "media/video/muxer.h"

namespace parallax {

// The frames say only which part of the sound is wanted.
void write_wav(const FrameSource& source, const Output& output) {
  SoundEncoder encoder({"pcm_s16le", AV_SAMPLE_FMT_S16}, output.audio,
                       samples_in(source.number(0), source.rate()),
                       samples_in(source.count(), source.rate()));
  Muxer muxer(output.path, "wav");
  muxer.add_stream(*av::parameters_of(encoder.context()), encoder.context().time_base);
  // A plain WAV holds 4 GB, or about six hours.
  const bool large = source.rate().time_of(source.count()) > 6 * 3600;
  muxer.start({{"rf64", large ? "always" : "never"}});
  encoder.finish([&](av::Packet packet) { muxer.write(0, *packet); });
  muxer.commit();
}

}  // namespace parallax
