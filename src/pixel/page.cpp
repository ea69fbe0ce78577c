#include "pixel/page.h"

#include <cassert>
#include <cstring>

#include "pixel/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/page.cpp"
#include <hwy/foreach_target.h>

#include "pixel/simd.h"

HWY_BEFORE_NAMESPACE();
namespace parallax::HWY_NAMESPACE {

Page::Blocks classify(const Pixel* row, int count, int apron) {
  Page::Blocks blocks{0, 0, 0};
  const Pixels zero = hn::Zero(d32);
  for (int block = 0; block < count; ++block) {
    const Pixel* texels = row + block * Page::kBlock;
    Pixels any = load(texels + Page::kBlock + apron - lanes());
    Pixels all = any;
    for (int x = 0; x + lanes() < Page::kBlock + apron; x += lanes()) {
      any = any | load(texels + x);
      all = all & load(texels + x);
    }
    const Pixels first = broadcast(*texels);
    blocks.visible |= uint64_t{!hn::AllTrue(d32, any == zero)} << block;
    blocks.opaque |= uint64_t{hn::AllTrue(d32, hn::ShiftRight<24>(hn::Not(all)) == zero)} << block;
    blocks.flat |= uint64_t{hn::AllTrue(d32, ((any ^ first) | (all ^ first)) == zero)} << block;
  }
  return blocks;
}

}  // namespace parallax::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parallax {

HWY_EXPORT(classify);

Page::Page(View<const Pixel> texels, int apron) : apron_(apron), stored_{0, texels.size.height} {
  assert(texels.size.width % kBlock == apron && texels.size.width <= kLargest.width + apron);
  const size_t row_bytes = texels.size.width * sizeof(Pixel);
  const auto same_as_next = [&](int y) {
    return std::memcmp(texels.row(y), texels.row(y + 1), row_bytes) == 0;
  };
  while (stored_.size() > 1 && same_as_next(stored_.begin)) ++stored_.begin;
  while (stored_.size() > 1 && same_as_next(stored_.end - 2)) --stored_.end;
  const int blocks = texels.size.width / kBlock;
  texels_ = Image({(blocks + 1) * kBlock, stored_.size()});
  for (int y = 0; y < stored_.size(); ++y) {
    std::memcpy(texels_.row(y), texels.row(stored_.begin + y), row_bytes);
    blocks_.push_back(HWY_DYNAMIC_DISPATCH(classify)(texels_.row(y), blocks, apron));
    clear_ = clear_ && blocks_.back().visible == 0;
  }
}

Page::Blocks Page::blocks(Span span) const {
  Blocks all;
  for (int y = rows().index_of(span.begin), last = rows().index_of(span.end - 1); y <= last; ++y) {
    all = {all.visible | blocks_[y].visible, all.opaque & blocks_[y].opaque, all.flat & blocks_[y].flat};
  }
  return all;
}

}  // namespace parallax
#endif
