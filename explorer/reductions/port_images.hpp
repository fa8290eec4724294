// The state that a process would be in if its ports had other numbers. Lazy ports rest on it, on
// rings and on graphs.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "explorer/system/step_table.hpp"

namespace ringbound {

// Whether the rules of an election, and the timers, cannot tell two states of a process apart.
inline bool have_same_standing(const Process& one, const Process& other) {
  return one.decision == other.decision && one.has_lost == other.has_lost &&
         one.has_timer == other.has_timer;
}

// Steps must be checked in the order in which a search met them. Then a handler is given only what
// it would get on some network.
class PortImages {
 public:
  // `numbers` has the new number of each port.
  PortImages(StepTable& steps, const PartialOrder& order, std::vector<Port> numbers,
             bool compares_outputs)
      : steps_(steps),
        order_(order),
        numbers_(std::move(numbers)),
        compares_outputs_(compares_outputs) {}

  void add_fresh(Local local, Local image) { images_.emplace(local, image); }

  // Whether the image sends the same messages to the same neighbours, with the same decision, timer
  // and cost, for each fall of the coins. It may compare other ids, and must then do so whatever
  // the answer.
  bool does_the_same(Local local, Trigger trigger);

 private:
  bool ends_alike(std::uint32_t leaf, std::uint32_t image_leaf);
  bool look_alike(const Process& own, const Process& image) const;

  StepTable& steps_;
  const PartialOrder& order_;
  std::vector<Port> numbers_;
  bool compares_outputs_;
  absl::flat_hash_map<Local, Local> images_;
  std::vector<std::uint32_t> leaves_;
  std::vector<std::uint32_t> image_leaves_;
};

}  // namespace ringbound
