#include <nlohmann/json.hpp>
#include <set>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/spread.h"
#include "embedded/kPreviewCss.h"
#include "embedded/kPreviewHtml.h"
#include "embedded/kPreviewJs.h"
#include "jobs/markup.h"
#include "jobs/preview/camera_path.h"
#include "jobs/preview/preview_input.h"
#include "media/image/data_url.h"
#include "media/image/jpeg_writer.h"
#include "media/image/png_writer.h"

namespace parallax {
namespace {

using nlohmann::ordered_json;

// PNG keeps alpha and crisp pixels. For any other picture it would make the page several times larger.
bool needs_png(const PreviewInput& input) { return !input.source.opaque() || input.enlargement > 1; }

ordered_json pictures_of(const PreviewInput& input, int threads) {
  size_t bytes = 0;
  ordered_json pictures = ordered_json::array();
  parallel_in_order(threads, input.source.count(), [&](int64_t index) {
    const RgbaImage frame = draw_frame(input.source, index);
    const std::string url = needs_png(input) ? data_url("image/png", encode_png(frame))
                                             : data_url("image/jpeg", encode_jpeg(frame));
    return [&, index, url] {
      if ((bytes += url.size()) > limits::kPreviewPageBytes) {
        fail("the page would be over {} MB, which is the limit; lower --count or --height",
             limits::kPreviewPageBytes >> 20);
      }
      pictures.push_back({{"frame", input.source.number(index)}, {"url", url}});
    };
  });
  return pictures;
}

// The camera at each picture, and often enough between them for a smooth plot.
ordered_json camera_of(const PreviewInput& input) {
  constexpr int kPlotPoints = 1000;
  const SceneFrames& source = input.source;
  std::set<int64_t> frames;
  const int64_t first = source.number(0);
  for (const int64_t i : spread(source.number(source.count() - 1) - first + 1, kPlotPoints))
    frames.insert(first + i);
  for (int64_t i = 0; i < source.count(); ++i) frames.insert(source.number(i));
  ordered_json samples = ordered_json::array();
  for (const int64_t frame : frames) {
    const CameraSample camera = sample_camera(input.scene, source.rate().time_of(frame));
    ordered_json view = ordered_json::array();
    for (const Vec2 corner : camera.view) view.push_back({corner.x, corner.y});
    samples.push_back({{"frame", frame},
                       {"shot", camera.shot},
                       {"x", camera.position.x},
                       {"y", camera.position.y},
                       {"zoom", camera.zoom},
                       {"dolly", camera.dolly},
                       {"rotation", camera.rotation},
                       {"aim", {camera.aim.x, camera.aim.y}},
                       {"view", view}});
  }
  return samples;
}

}  // namespace

std::string scrubber_page(const PreviewInput& input, const PreviewOptions&, RunContext& context) {
  const ordered_json data{{"fps", input.source.rate().per_second()},
                          {"aspect", input.source.size().vec().x / input.source.size().height},
                          {"crisp", input.enlargement > 1},
                          {"camera", camera_of(input)},
                          {"pictures", pictures_of(input, context.threads)}};
  return fill_template(kPreviewHtml, {{"title", escape_markup(input.title)},
                                      {"facts", escape_markup(input.facts)},
                                      {"style", kPreviewCss},
                                      {"script", kPreviewJs},
                                      {"data", json_for_script(data)}});
}

}  // namespace parallax
