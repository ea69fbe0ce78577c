#include "fuzz/fuzz.h"
#include "jobs/init.h"

void parallax::fuzz(const std::string& bytes) {
  RunContext context(1);
  init_scene({.source = saved(bytes.starts_with('{') ? "map.tmj" : "map.tmx", bytes), .force = true},
             context);
}
