// Saturation (Ciardo, Lüttgen and Siminiceanu): the reachable configurations as a decision diagram
// with a level for each cell. A node is closed under all the steps that touch only its own level
// and those below before any node above uses it, which keeps the diagram near its final size.
//
// A process's left neighbour is the level below it. A step that sends to the right belongs to the
// level above its own, and a step that sends across the ends, to the top level. An append is always
// possible, so every cell that is asked for its moves is part of a reachable configuration.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <optional>
#include <vector>

#include "explorer/symbolic/diagram.hpp"
#include "explorer/system/cell_table.hpp"

namespace ringbound {

class Saturation {
 public:
  using Node = Diagram::Node;

  // `positions` gives each level's, from the bottom up. Once a move is broken no new cell gets
  // moves, so that the saturation soon ends.
  Saturation(Diagram& diagram, CellTable& cells, std::vector<Position> positions);

  // Throws BrokenAssumption where there seems to be a cycle.
  Node reachable();
  // The same from any set of configurations.
  Node reachable_from(Node set) { return close(top_, set); }

  // A cell of the set that has a broken move.
  std::optional<Cell> broken_cell() const { return broken_cell_; }

 private:
  using Edges = Diagram::Edges;

  // The result of some steps in a node, and what they send out of it.
  struct Emission {
    Word up;      // To the level above.
    Word across;  // From the bottom level to the top.
    Node node;
  };
  using Emissions = absl::InlinedVector<Emission, 2>;
  class EmissionGroups;
  class Fixpoint;

  void give_up_on_cycle(Cell cell) const;
  Node close(std::size_t level, Node node);
  Node saturate(std::size_t level, Edges edges);
  void fire_from(std::size_t level, Cell cell, Node below, Fixpoint& fixpoint);
  void fire_across(Cell cell, Node below, Fixpoint& fixpoint);
  void fire_alone(Cell cell, Fixpoint& fixpoint);
  Node receive_from_above(std::size_t level, Node node, Word word);
  Node receive_across(std::size_t level, Node node, Word word);
  const Emissions& emit_up(std::size_t level, Node node);
  const Emissions& emit_across(std::size_t level, Node node);
  template <class Visit>
  void for_each_move(Cell cell, Visit visit);

  Diagram& diagram_;
  CellTable& cells_;
  std::vector<Position> positions_;
  std::size_t top_;
  std::optional<Cell> broken_cell_;
  absl::flat_hash_map<std::uint64_t, Node> received_from_above_;
  absl::flat_hash_map<std::uint64_t, Node> received_across_;
  absl::flat_hash_map<Node, Node> closures_;
  std::deque<Emissions> emissions_;
  std::vector<const Emissions*> emitted_up_;  // By node.
  std::vector<const Emissions*> emitted_across_;
};

}  // namespace ringbound
