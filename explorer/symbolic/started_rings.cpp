#include "explorer/symbolic/started_rings.hpp"

#include <algorithm>

namespace ringbound {
namespace {

class StartedRings {
 public:
  StartedRings(Diagram& diagram, CellTable& cells, const Ring& parts)
      : diagram_(diagram), cells_(cells) {
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const std::uint64_t id =
          std::uint64_t{1} << (std::ranges::find(parts.ids, parts.ids[part]) - parts.ids.begin());
      for (const Move& move : cells.moves(cells.initial(position_at(part)))) {
        (part == 0 ? bottoms_ : others_)
            .push_back(
                {id, move.next, move.words[number(Port::left)], move.words[number(Port::right)]});
      }
      other_ids_ |= part == 0 ? 0 : id;
    }
  }

  Diagram::Node all() {
    Diagram::Node rings = Diagram::Node::none;
    for (const Start& bottom : bottoms_) {
      for (const Start& top : others_) {
        const Cell bottom_cell = cells_.appended(bottom.cell, Port::left, top.up);
        const Cell top_cell = cells_.appended(top.cell, Port::right, bottom.down);
        rings = diagram_.unite(
            rings, node_of({other_ids_ & ~top.id, top_cell, top.down}, bottom_cell, bottom.up));
      }
    }
    return rings;
  }

 private:
  struct Start {
    std::uint64_t id;  // As a set.
    Cell cell;
    Word down;
    Word up;
  };
  // The ids that are left for the levels between it and the bottom, its cell with only the messages
  // from above, and what it has sent down.
  using Level = std::tuple<std::uint64_t, Cell, Word>;

  Diagram::Node node_of(Level level, Cell bottom, Word bottom_up) {
    const std::tuple key(level, bottom, bottom_up);
    if (const auto known = nodes_.find(key); known != nodes_.end()) {
      return known->second;
    }
    const auto [ids, cell, down] = level;
    Diagram::Edges edges;
    if (ids == 0) {
      const Diagram::Edge last{number(cells_.appended(bottom, Port::right, down)),
                               Diagram::Node::end};
      edges.push_back(
          {number(cells_.appended(cell, Port::left, bottom_up)), diagram_.make({&last, 1})});
    }
    for (const Start& below : others_) {
      if ((ids & below.id) != 0) {
        const Level next{ids & ~below.id, cells_.appended(below.cell, Port::right, down),
                         below.down};
        diagram_.add(edges, {number(cells_.appended(cell, Port::left, below.up)),
                             node_of(next, bottom, bottom_up)});
      }
    }
    return nodes_[key] = diagram_.make(edges);
  }

  Diagram& diagram_;
  CellTable& cells_;
  std::vector<Start> bottoms_;
  std::vector<Start> others_;
  std::uint64_t other_ids_ = 0;
  absl::flat_hash_map<std::tuple<Level, Cell, Word>, Diagram::Node> nodes_;
};

}  // namespace

Ring parts_for(std::span<const RawId> ids, Channels channels) {
  Ring parts{{ids.rbegin(), ids.rend()}, channels, std::vector(ids.size(), false)};
  parts.ids.insert(parts.ids.end(), ids.begin(), ids.end() - 1);
  parts.swapped.resize(parts.size(), true);
  return parts;
}

Diagram::Node started_rings(Diagram& diagram, CellTable& cells, const Ring& parts) {
  return StartedRings(diagram, cells, parts).all();
}

Ring ring_of_tuple(const CellTable& cells, const Ring& parts,
                   std::span<const Diagram::Value> tuple) {
  Ring ring{{}, parts.channels};
  for (std::size_t index = tuple.size(); index-- > 0;) {
    const Position part = cells[Cell{tuple[index]}].position;
    ring.ids.push_back(parts.ids[number(part)]);
    ring.swapped.push_back(parts.is_swapped(part));
  }
  if (std::ranges::count(ring.swapped, true) == 0) {
    ring.swapped.clear();
  }
  return ring;
}

}  // namespace ringbound
