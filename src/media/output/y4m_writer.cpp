#include <fmt/format.h>

#include "base/os/system.h"
#include "base/parallel.h"
#include "media/output/formats.h"
#include "media/output/frame_converter.h"

namespace parallax {

void write_y4m(const FrameSource& source, const Output& output) {
  OutputFile file(output.path);
  // A frame would fill a pipe of the usual size fifty times, and wait for the reader each time.
  if (output.path == "-") widen_output_pipe();
  file.write(fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420mpeg2 XCOLORRANGE=LIMITED\n",
                         source.size().width, source.size().height, source.rate().frames,
                         source.rate().seconds));
  const FrameConverter converter(source, AV_PIX_FMT_YUV420P);
  const FrameRuns runs(frames_to_write(source, output), output.threads, frames_together(source.size()));
  parallel_in_order(output.threads, runs.count(), [&](int64_t i) {
    return [&, frames = std::make_shared<std::vector<av::Frame>>(converter.draw(runs[i]))] {
      for (const av::Frame& frame : *frames) {
        file.write("FRAME\n");
        file.write({reinterpret_cast<const char*>(frame->data[0]), converter.frame_bytes()});
      }
    };
  });
  file.commit();
}

}  // namespace parallax
