#pragma once

#include <cstdint>
#include <vector>

#include "model/ring.hpp"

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
};

}  // namespace ringbound
