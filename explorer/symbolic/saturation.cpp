#include "explorer/symbolic/saturation.hpp"

#include <algorithm>

namespace ringbound {
namespace {

constexpr std::size_t downwards = number(Port::left);
constexpr std::size_t upwards = number(Port::right);

}  // namespace

// The edges of a node that is being saturated, and which of them have steps still to fire. Younger
// cells go first, so that most are fired once, when all that leads to them has been added.
class Saturation::Fixpoint {
 public:
  Fixpoint(Diagram& diagram, const CellTable& cells, Edges edges)
      : diagram_(diagram), cells_(cells), edges_(std::move(edges)) {
    for (const Diagram::Edge& edge : edges_) {
      mark(Cell{edge.value});
    }
  }

  void add(Cell cell, Node below) {
    if (diagram_.add(edges_, {number(cell), below})) {
      mark(cell);
    }
  }

  bool is_reached() const { return marked_.empty(); }

  Diagram::Edge take_marked() {
    const auto value = static_cast<Diagram::Value>(marked_.back());
    marked_.pop_back();
    return *std::ranges::lower_bound(edges_, value, {}, &Diagram::Edge::value);
  }

  const Edges& edges() const { return edges_; }

 private:
  void mark(Cell cell) {
    const std::uint64_t key = pair_key(cells_[cell].age, cell);
    auto* const place = std::ranges::lower_bound(marked_, key, std::greater());
    if (place == marked_.end() || *place != key) {
      insert_at(marked_, place - marked_.begin(), key);
    }
  }

  Diagram& diagram_;
  const CellTable& cells_;
  Edges edges_;
  absl::InlinedVector<std::uint64_t, 16> marked_;
};

// Collects the results of steps by what they send.
class Saturation::EmissionGroups {
 public:
  EmissionGroups(Saturation& saturation, std::size_t level)
      : saturation_(saturation), level_(level) {}

  void add(Word up, Word across, Cell cell, Node below) {
    auto* group = std::ranges::find_if(
        groups_, [&](const Group& other) { return other.up == up && other.across == across; });
    if (group == groups_.end()) {
      group = &groups_.emplace_back(Group{up, across, {}});
    }
    saturation_.diagram_.add(group->edges, {number(cell), below});
  }

  const Emissions& keep_for(Node node, std::vector<const Emissions*>& cache) {
    Emissions emissions;
    for (Group& group : groups_) {
      emissions.push_back(
          {group.up, group.across, saturation_.saturate(level_, std::move(group.edges))});
    }
    cache.resize(std::max(cache.size(), saturation_.diagram_.size()));
    cache[number(node)] = &saturation_.emissions_.emplace_back(std::move(emissions));
    return *cache[number(node)];
  }

 private:
  struct Group {
    Word up;
    Word across;
    Edges edges;
  };

  Saturation& saturation_;
  std::size_t level_;
  absl::InlinedVector<Group, 2> groups_;
};

Saturation::Saturation(Diagram& diagram, CellTable& cells, std::vector<Position> positions)
    : diagram_(diagram),
      cells_(cells),
      positions_(std::move(positions)),
      top_(positions_.size() - 1) {}

// Elections send at most a few times n from one process. Round a cycle the counts grow for ever,
// and multiply the diagram, so a higher count is followed only while that is small.
void Saturation::give_up_on_cycle(Cell cell) const {
  const std::size_t size = positions_.size();
  if (cells_[cell].contents.sent > 16 + 2 * size && cells_.size() + diagram_.size() > 1000 * size) {
    throw BrokenAssumption{Assumption::diagram_ends,
                           "a process goes on sending, so there may be a cycle"};
  }
}

Saturation::Node Saturation::reachable() {
  Node node = Node::end;
  for (std::size_t level = 0; level <= top_; ++level) {
    node = saturate(level, {{number(cells_.initial(positions_[level])), node}});
  }
  return node;
}

Saturation::Node Saturation::close(std::size_t level, Node node) {
  if (const auto known = closures_.find(node); known != closures_.end()) {
    return known->second;
  }
  Edges edges;
  for (const auto& [value, below] : diagram_.edges(node)) {
    edges.push_back({value, level == 0 ? below : close(level - 1, below)});
  }
  const Node closed = saturate(level, std::move(edges));
  closures_.emplace(node, closed);
  return closed;
}

template <class Visit>
void Saturation::for_each_move(Cell cell, Visit visit) {
  if (!cells_[cell].has_moves) {
    if (broken_cell_) {
      return;
    }
    give_up_on_cycle(cell);
    if (std::ranges::any_of(cells_.moves(cell), &Move::broken)) {
      broken_cell_ = cell;
    }
  }
  // By index and by value, since visiting works out other cells' moves.
  for (std::size_t index = 0; index < cells_[cell].move_count; ++index) {
    if (const Move move = cells_.known_moves(cell)[index]; !move.broken) {
      visit(move);
    }
  }
}

// The children must be saturated.
Saturation::Node Saturation::saturate(std::size_t level, Edges edges) {
  Fixpoint fixpoint(diagram_, cells_, std::move(edges));
  while (!fixpoint.is_reached()) {
    const auto [value, below] = fixpoint.take_marked();
    if (top_ == 0) {
      fire_alone(Cell{value}, fixpoint);
      continue;
    }
    fire_from(level, Cell{value}, below, fixpoint);
    if (level == top_) {
      fire_across(Cell{value}, below, fixpoint);
    }
  }
  return diagram_.make(fixpoint.edges());
}

void Saturation::fire_from(std::size_t level, Cell cell, Node below, Fixpoint& fixpoint) {
  for_each_move(cell, [&](const Move& move) {
    if (move.words[upwards] == Word::empty && (level > 0 || move.words[downwards] == Word::empty)) {
      fixpoint.add(move.next, receive_from_above(level - 1, below, move.words[downwards]));
    }
  });
  if (level > 0) {
    for (const Emission& emission : emit_up(level - 1, below)) {
      fixpoint.add(cells_.appended(cell, Port::left, emission.up), emission.node);
    }
  }
}

void Saturation::fire_across(Cell cell, Node below, Fixpoint& fixpoint) {
  for_each_move(cell, [&](const Move& move) {
    if (move.words[upwards] != Word::empty) {
      const Node told = receive_across(top_ - 1, below, move.words[upwards]);
      fixpoint.add(move.next, receive_from_above(top_ - 1, told, move.words[downwards]));
    }
  });
  for (const Emission& emission : emit_across(top_ - 1, below)) {
    const Cell told = cells_.appended(cell, Port::left, emission.up);
    fixpoint.add(cells_.appended(told, Port::right, emission.across), emission.node);
  }
}

// In a ring of one, a process is both of its own neighbours.
void Saturation::fire_alone(Cell cell, Fixpoint& fixpoint) {
  for_each_move(cell, [&](const Move& move) {
    const Cell told = cells_.appended(move.next, Port::left, move.words[upwards]);
    fixpoint.add(cells_.appended(told, Port::right, move.words[downwards]), Node::end);
  });
}

Saturation::Node Saturation::receive_from_above(std::size_t level, Node node, Word word) {
  if (word == Word::empty) {
    return node;
  }
  const std::uint64_t key = pair_key(node, word);
  if (const auto known = received_from_above_.find(key); known != received_from_above_.end()) {
    return known->second;
  }
  Edges edges;
  for (const auto& [value, below] : diagram_.edges(node)) {
    diagram_.add(edges, {number(cells_.appended(Cell{value}, Port::right, word)), below});
  }
  const Node result = saturate(level, std::move(edges));
  received_from_above_.emplace(key, result);
  return result;
}

Saturation::Node Saturation::receive_across(std::size_t level, Node node, Word word) {
  const std::uint64_t key = pair_key(node, word);
  if (const auto known = received_across_.find(key); known != received_across_.end()) {
    return known->second;
  }
  Edges edges;
  for (const auto& [value, below] : diagram_.edges(node)) {
    if (level == 0) {
      diagram_.add(edges, {number(cells_.appended(Cell{value}, Port::left, word)), below});
    } else {
      edges.push_back({value, receive_across(level - 1, below, word)});
    }
  }
  const Node result = saturate(level, std::move(edges));
  received_across_.emplace(key, result);
  return result;
}

const Saturation::Emissions& Saturation::emit_up(std::size_t level, Node node) {
  if (number(node) < emitted_up_.size() && emitted_up_[number(node)] != nullptr) {
    return *emitted_up_[number(node)];
  }
  EmissionGroups groups(*this, level);
  for (const Diagram::Edge& edge : diagram_.edges(node)) {
    for_each_move(Cell{edge.value}, [&](const Move& move) {
      if (move.words[upwards] != Word::empty &&
          (level > 0 || move.words[downwards] == Word::empty)) {
        groups.add(move.words[upwards], Word::empty, move.next,
                   receive_from_above(level - 1, edge.child, move.words[downwards]));
      }
    });
  }
  return groups.keep_for(node, emitted_up_);
}

const Saturation::Emissions& Saturation::emit_across(std::size_t level, Node node) {
  if (number(node) < emitted_across_.size() && emitted_across_[number(node)] != nullptr) {
    return *emitted_across_[number(node)];
  }
  EmissionGroups groups(*this, level);
  for (const Diagram::Edge& edge : diagram_.edges(node)) {
    const Cell cell{edge.value};
    if (level > 0) {
      for (const Emission& emission : emit_across(level - 1, edge.child)) {
        groups.add(Word::empty, emission.across, cells_.appended(cell, Port::left, emission.up),
                   emission.node);
      }
      continue;
    }
    for_each_move(cell, [&](const Move& move) {
      if (move.words[downwards] != Word::empty) {
        groups.add(move.words[upwards], move.words[downwards], move.next, Node::end);
      }
    });
  }
  return groups.keep_for(node, emitted_across_);
}

}  // namespace ringbound
