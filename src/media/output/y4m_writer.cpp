#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/parallel.h"
#include "media/output/frame_converter.h"
#include "media/output/writers.h"

namespace parallax {

void write_y4m(const FrameSource& source, const Output& output) {
  OutputFile file(output.path);
  // A frame would fill a pipe of the usual size fifty times, and wait for the reader each time.
  if (output.path == "-") ::fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
  file.write(fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420mpeg2 XCOLORRANGE=LIMITED\n",
                         source.size().width, source.size().height, source.rate().frames,
                         source.rate().seconds));
  const FrameConverter converter(source, AV_PIX_FMT_YUV420P);
  const Batches batches(frames_to_write(source, output), source.size(), output.threads);
  parallel_in_order(output.threads, batches.count(), [&](int64_t i) {
    return [&, frames = std::make_shared<std::vector<av::Frame>>(converter.draw(batches[i]))] {
      for (const av::Frame& frame : *frames) {
        file.write("FRAME\n");
        file.write({reinterpret_cast<const char*>(frame->data[0]), converter.frame_bytes()});
      }
    };
  });
  file.commit();
}

}  // namespace parallax
