#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "explorer/verify/question.hpp"
#include "support/big_count.hpp"

namespace ringbound {

// Goes through the orientations, inputs and initiators that a question has for each arrangement.
class RingPatterns {
 public:
  // With `up_to_rotation`, a pattern is left out if one of its rotations comes earlier. With
  // `only_inputs`, no ports are swapped.
  RingPatterns(const Setup& setup, const Question& question, bool up_to_rotation,
               bool only_inputs = false);

  BigCount count() const;  // With those that `up_to_rotation` leaves out.
  // Sets the ring's ports, inputs and initiators.
  void apply_to(Ring& ring) const;
  // Returns false after the last, and is then at the first again.
  bool advance();

 private:
  std::size_t base() const {
    return orientations_ * std::max<std::size_t>(inputs_.size(), 1) * roles_;
  }
  bool is_passive(std::size_t digit) const { return digit >= base() / roles_; }
  bool count_up();
  bool is_first_of_its_rotations() const;

  const Question& question_;
  std::vector<std::int64_t> inputs_;  // Those that are tried at each process.
  std::size_t orientations_;
  std::size_t roles_;  // 2 if a process may be an initiator or not.
  bool up_to_rotation_;
  std::vector<std::size_t> digits_;  // For each process, its role, input and orientation.
};

// Those that `verify` tries at each process. Empty if the question gives them, or there are none.
std::vector<std::int64_t> inputs_to_try(const Setup& setup, const Question& question);

}  // namespace ringbound
