#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "pixel/image.h"

struct _RsvgHandle;

namespace parallax {

// An SVG drawing. It is given no base address, so it can open no other file and nothing on the network.
class Svg {
 public:
  Svg(std::string_view bytes, std::string name);

  Vec2 size() const { return size_; }
  // Draws over the pixels, with its point p at p × scale + offset. Any thread may call it.
  void draw(View<Pixel> pixels, Vec2 scale, Vec2 offset) const;

 private:
  std::string name_;
  std::unique_ptr<_RsvgHandle, void (*)(void*)> handle_;
  Vec2 size_;
  mutable std::mutex mutex_;
};

}  // namespace parallax
