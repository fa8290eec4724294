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

  // Whether a ring of them may cost something else than its rotations do.
  bool tell_rotations_apart() const { return !inputs.empty(); }

  // One of them, with what is open drawn from the seed. Unless there is an order, the processes of
  // an anonymous ring are always named n down to 1, since a task or a rule can read those names.
  // Throws a usage error if something does not fit the size or the setup.
  Ring draw(const Setup& setup, std::uint64_t seed, std::optional<IdOrder> order = {}) const;
  bool depends_on_seed(const Setup& setup, std::optional<IdOrder> order = {}) const;
};

}  // namespace ringbound
