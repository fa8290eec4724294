#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/setup.hpp"

namespace ringbound {

enum class Openness : std::uint8_t { fixed, any };

// The instances that a question covers. What is left empty is open: a search tries every choice for
// it, and a single execution draws one.
struct Instances {
  std::size_t size = 0;
  std::vector<RawId> ids = {};            // By position.
  std::vector<RawId> id_set = {};         // The ids to arrange, in rising order.
  std::vector<std::int64_t> inputs = {};  // By position.
  Channels channels = Channels::fifo;
  bool unoriented = false;
  bool has_ranks = false;                 // Whether `ids` is 0 to n - 1, at every size.
  std::vector<Position> initiators = {};  // All, unless they are listed or open.
  bool has_any_initiators = false;        // Then every set but the empty one is a choice.

  // The network is a ring unless there are graphs. The rest is only for those.
  std::shared_ptr<const GraphSource> graphs = {};
  // Where nothing was asked for, a search leaves the ports and the root open, and one execution has
  // the listed ports and the root 0.
  std::optional<Openness> ports = {};
  std::vector<std::int64_t> weights = {};  // By edge.
  std::optional<Openness> root_choice = {};
  Position root{};  // The process whose input is 1, where the rest have 0.

  // Throws a usage error if an initiator is not among so many processes.
  void resize(std::size_t processes);
  bool chooses_initiators() const { return has_any_initiators || !initiators.empty(); }

  // Whether a ring of them may cost something else than its rotations do.
  bool tell_rotations_apart() const { return !inputs.empty() || !initiators.empty() || graphs; }

  // For Ring::passive, where the initiators are not open.
  std::vector<bool> listed_passive() const;

  // Whether the inputs on a graph are those of a root, since nothing else gives any.
  bool has_root(const Setup& setup) const;
  // The graph with the weights that are given. Throws a usage error if they do not fit it.
  Graph weighted(const Graph& graph) const;

  // One of them, with what is open drawn from the seed. Unless there is an order, the processes of
  // an anonymous ring are always named n down to 1, since a task or a rule can read those names.
  // Throws a usage error if something does not fit the size or the setup.
  Ring draw(const Setup& setup, std::uint64_t seed, std::optional<IdOrder> order = {}) const;
  bool depends_on_seed(const Setup& setup, std::optional<IdOrder> order = {}) const;
};

// 1 for the root, and 0 for the rest.
std::vector<std::int64_t> inputs_of_root(std::size_t size, Position root);

}  // namespace ringbound
