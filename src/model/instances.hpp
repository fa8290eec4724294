#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/setup.hpp"

namespace ringbound {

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

  // Throws a usage error if an initiator is not among so many processes.
  void resize(std::size_t processes);
  bool chooses_initiators() const { return has_any_initiators || !initiators.empty(); }

  // Whether a ring of them may cost something else than its rotations do.
  bool tell_rotations_apart() const { return !inputs.empty() || !initiators.empty(); }

  // For Ring::passive, where the initiators are not open.
  std::vector<bool> listed_passive() const;

  // One of them, with what is open drawn from the seed. Unless there is an order, the processes of
  // an anonymous ring are always named n down to 1, since a task or a rule can read those names.
  // Throws a usage error if something does not fit the size or the setup.
  Ring draw(const Setup& setup, std::uint64_t seed, std::optional<IdOrder> order = {}) const;
  bool depends_on_seed(const Setup& setup, std::optional<IdOrder> order = {}) const;
};

}  // namespace ringbound
