#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "pixel/image.h"

struct _RsvgHandle;

namespace parallax {

// An SVG drawing. It is given no base address, so it can open no other file and nothing on the network.
class Svg {
 public:
  // Fails if the file is damaged, or if anything in it would not be drawn.
  Svg(std::string_view bytes, std::string name);

  Vec2 size() const { return size_; }
  // Draws on clear pixels, with its point p at p × scale + offset. Any thread may call it.
  void draw(View<Pixel> pixels, Vec2 scale, Vec2 offset) const;

 private:
  void draw_unflipped(View<Pixel> pixels, Vec2 scale, Vec2 offset) const;
  void draw_magnified(View<Pixel> pixels, Vec2 scale, Vec2 offset, double magnification) const;
  void render(View<Pixel> pixels, Vec2 scale, Vec2 offset, const std::string& root_transform) const;

  std::string name_;
  std::unique_ptr<_RsvgHandle, void (*)(void*)> handle_;
  Vec2 size_;
  bool can_draw_part_ = false;
  mutable std::mutex mutex_;
  mutable std::string root_transform_ = "none";
};

}  // namespace parallax
