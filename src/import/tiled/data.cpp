// A tile layer's data, in each of its encodings.
#include "base/limits.h"
#include "base/text.h"
#include "import/tiled/fields.h"
#include "media/unpack.h"

namespace parallax::tiled {
namespace {

struct Packing {
  bool base64 = false;
  std::optional<std::string> (*unpack)(std::string_view, size_t) = nullptr;
};

std::vector<Gid> gids_from_base64(const Node& data, const Packing& packing, size_t count) {
  std::optional<std::string> bytes = decode_base64(data.text());
  if (bytes && packing.unpack != nullptr) bytes = packing.unpack(*bytes, count * 4);
  if (!bytes || bytes->size() % 4 != 0) {
    data.location().fail(
        "the tile data is damaged, or longer than its width and height say; save the map again from Tiled");
  }
  std::vector<Gid> gids(bytes->size() / 4);
  for (size_t i = 0; i < bytes->size(); ++i) {
    gids[i / 4].bits |= uint32_t{static_cast<uint8_t>((*bytes)[i])} << (i % 4 * 8);
  }
  return gids;
}

std::vector<Gid> read_gids(const Node& data, const Packing& packing, size_t count) {
  std::vector<Gid> gids;
  if (!data.is<std::string>()) {
    gids.resize(data.size(0, limits::kMapCells));
    for (size_t i = 0; i < gids.size(); ++i) gids[i] = read_gid(data[i]);
    return gids;
  }
  if (packing.base64) return gids_from_base64(data, packing, count);
  const std::string text = data.text();
  for (const std::string_view word : split(text, ',')) {
    const int64_t gid = parse_integer(word).value_or(-1);
    if (gid < 0 || gid > Gid::kLargest) {
      data.location().fail("tile {} of this layer is \"{}\"; it must be a tile's number", gids.size() + 1,
                           trim(word).substr(0, 40));
    }
    gids.push_back({static_cast<uint32_t>(gid)});
  }
  return gids;
}

void read_chunk(Fields& fields, const Packing& packing, int64_t& total, std::vector<Cell>& cells) {
  const Box box = read_box(fields, static_cast<int>(limits::kContentSide));
  fields.optional("data", [&](const Node& data) {
    const int64_t count = int64_t{box.x.size()} * box.y.size();
    total = std::min(total + count, limits::kMapCells + 1);
    if (total > limits::kMapCells) {
      data.location().fail("the map's layers have too many cells; the limit is {} in all", limits::kMapCells);
    }
    const std::vector<Gid> gids = read_gids(data, packing, count);
    if (std::ssize(gids) != count) {
      data.location().fail("there are {} here, but {}x{} needs {}; save the map again from Tiled",
                           count_of(std::ssize(gids), "tile"), box.x.size(), box.y.size(), count);
    }
    for (int i = 0; i < count; ++i) {
      if (gids[i].number() != 0) {
        cells.push_back({box.x.begin + i % box.x.size(), box.y.begin + i / box.x.size(), gids[i]});
      }
    }
  });
}

}  // namespace

std::vector<Cell> read_cells(Fields& fields, int64_t& total) {
  Packing packing;
  fields.optional("encoding", [&](const Node& n) {
    packing.base64 = n.choice<bool>({{"csv", false}, {"base64", true}});
  });
  fields.optional("compression", [&](const Node& n) {
    if (n.text().empty()) return;
    packing.unpack = n.choice<decltype(packing.unpack)>(
        {{"zlib", unpack_zlib_or_gzip}, {"gzip", unpack_zlib_or_gzip}, {"zstd", unpack_zstd}});
  });
  std::vector<Cell> cells;
  read_chunk(fields, packing, total, cells);
  fields.optional("chunks", [&](const Node& chunks) {
    chunks.each(0, limits::kMapItems, [&](const Node& item) {
      Fields::read_some(item, [&](Fields& chunk) { read_chunk(chunk, packing, total, cells); });
    });
  });
  return cells;
}

}  // namespace parallax::tiled
