#include "explorer/symbolic/way_back.hpp"

#include <algorithm>

namespace ringbound {
namespace {

using Tuple = std::vector<Diagram::Value>;

// Looks below the node for the value, and leaves the path in `tuple`.
bool find_value(const Diagram& diagram, Diagram::Node node, Diagram::Value wanted, Tuple& tuple,
                std::vector<bool>& searched) {
  if (searched[number(node)]) {
    return false;
  }
  searched[number(node)] = true;
  for (const Diagram::Edge& edge : diagram.edges(node)) {
    tuple.push_back(edge.value);
    if (edge.value == wanted) {
      for (Diagram::Node rest = edge.child; rest != Diagram::Node::end;
           rest = diagram.edges(rest).front().child) {
        tuple.push_back(diagram.edges(rest).front().value);
      }
      return true;
    }
    if (find_value(diagram, edge.child, wanted, tuple, searched)) {
      return true;
    }
    tuple.pop_back();
  }
  return false;
}

// The table's moves and appends, backwards.
class Predecessors {
 public:
  Predecessors(const Diagram& diagram, Diagram::Node reachable, const CellTable& cells)
      : diagram_(diagram), reachable_(reachable), cells_(cells), moves_into_(cells.size()) {
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
      for (const Move& move : cells.known_moves(Cell{cell})) {
        if (!move.broken) {
          moves_into_[number(move.next)].push_back({Cell{cell}, &move});
        }
      }
    }
    for (const Port side : {Port::left, Port::right}) {
      for (const auto& [key, longer] : cells.known_appends(side)) {
        shorter_[number(side)].emplace(pair_key(longer, static_cast<std::uint32_t>(key)),
                                       key >> 32);
      }
    }
  }

  // Takes the tuple one step back, and returns that step.
  std::optional<CellMove> step_back(Tuple& tuple) const {
    for (std::size_t index = 0; index < tuple.size(); ++index) {
      for (const MoveFrom& arrival : candidates(tuple, index)) {
        Tuple before = tuple;
        if (undo(before, index, arrival) && diagram_.contains(reachable_, before)) {
          tuple = std::move(before);
          return CellMove{cells_[arrival.from].position, *arrival.move};
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct MoveFrom {
    Cell from;
    const Move* move;
  };

  // In a ring of one a step appends to its own cell, so the cell says nothing of the move.
  std::vector<MoveFrom> candidates(const Tuple& tuple, std::size_t index) const {
    if (tuple.size() > 1) {
      return moves_into_[tuple[index]];
    }
    std::vector<MoveFrom> all;
    for (const std::vector<MoveFrom>& some : moves_into_) {
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }

  // Where one cell gets both words, the saturation has appended the one from its left first.
  bool undo(Tuple& tuple, std::size_t index, const MoveFrom& arrival) const {
    return take_back(tuple, arrival, Port::left) && take_back(tuple, arrival, Port::right) &&
           std::exchange(tuple[index], number(arrival.from)) == number(arrival.move->next);
  }

  bool take_back(Tuple& tuple, const MoveFrom& sent, Port towards) const {
    const Word word = sent.move->words[number(towards)];
    if (word == Word::empty) {
      return true;
    }
    const Channel channel = cells_.destination(cells_[sent.from].position, towards);
    Diagram::Value& cell = *std::ranges::find(
        tuple, receiver_of(channel), [&](Diagram::Value at) { return cells_[Cell{at}].position; });
    const auto& shorter = shorter_[number(port_of(channel))];
    const auto found = shorter.find(pair_key(cell, word));
    if (found == shorter.end()) {
      return false;
    }
    cell = found->second;
    return true;
  }

  const Diagram& diagram_;
  Diagram::Node reachable_;
  const CellTable& cells_;
  std::vector<std::vector<MoveFrom>> moves_into_;
  std::array<absl::flat_hash_map<std::uint64_t, Diagram::Value>, 2> shorter_;
};

}  // namespace

Tuple tuple_with(const Diagram& diagram, Diagram::Node set, Cell cell) {
  Tuple tuple;
  std::vector<bool> searched(diagram.size());
  find_value(diagram, set, number(cell), tuple, searched);
  return tuple;
}

Way way_to(const Diagram& diagram, Diagram::Node reachable, const CellTable& cells, Tuple tuple) {
  const Predecessors predecessors(diagram, reachable, cells);
  std::vector<CellMove> way;
  while (const std::optional<CellMove> move = predecessors.step_back(tuple)) {
    way.push_back(*move);
  }
  std::ranges::reverse(way);
  return {std::move(tuple), std::move(way)};
}

}  // namespace ringbound
