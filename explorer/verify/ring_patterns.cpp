#include "explorer/verify/ring_patterns.hpp"

#include <algorithm>

#include "model/task.hpp"

namespace ringbound {

std::vector<std::int64_t> inputs_to_try(const Setup& setup, const Question& question) {
  return setup.task && question.inputs.empty() && !question.has_root(setup)
             ? setup.task->definition().inputs
             : std::vector<std::int64_t>();
}

RingPatterns::RingPatterns(const Setup& setup, const Question& question, bool up_to_rotation,
                           bool only_inputs)
    : question_(question),
      inputs_(inputs_to_try(setup, question)),
      orientations_(question.unoriented && !only_inputs ? 2 : 1),
      roles_(question.has_any_initiators ? 2 : 1),
      up_to_rotation_(up_to_rotation),
      digits_(question.size) {}

BigCount RingPatterns::count() const {
  const auto for_each_process = [&](std::size_t choices) -> BigCount {
    return pow(BigCount(choices), static_cast<unsigned>(digits_.size()));
  };
  return for_each_process(base() / roles_) * (for_each_process(roles_) - (roles_ - 1));
}

void RingPatterns::apply_to(Ring& ring) const {
  const auto is_swapped = [&](std::size_t digit) { return digit % orientations_ != 0; };
  ring.swapped.clear();
  if (std::ranges::any_of(digits_, is_swapped)) {
    std::ranges::transform(digits_, std::back_inserter(ring.swapped), is_swapped);
  }
  ring.inputs = question_.inputs;
  for (std::size_t index = 0; !inputs_.empty() && index < digits_.size(); ++index) {
    ring.inputs.push_back(inputs_[digits_[index] / orientations_ % inputs_.size()]);
  }
  ring.passive = question_.listed_passive();
  for (std::size_t index = 0; question_.has_any_initiators && index < digits_.size(); ++index) {
    ring.passive.push_back(is_passive(digits_[index]));
  }
}

bool RingPatterns::advance() {
  while (count_up()) {
    if (!is_passive(std::ranges::min(digits_)) &&
        (!up_to_rotation_ || is_first_of_its_rotations())) {
      return true;
    }
  }
  return false;
}

bool RingPatterns::count_up() {
  for (std::size_t& digit : digits_) {
    digit = (digit + 1) % base();
    if (digit != 0) {
      return true;
    }
  }
  return false;
}

bool RingPatterns::is_first_of_its_rotations() const {
  std::vector<std::size_t> rotated = digits_;
  for (std::size_t shift = 1; shift < digits_.size(); ++shift) {
    std::rotate(rotated.begin(), rotated.begin() + 1, rotated.end());
    if (std::lexicographical_compare(rotated.rbegin(), rotated.rend(), digits_.rbegin(),
                                     digits_.rend())) {
      return false;
    }
  }
  return true;
}

}  // namespace ringbound
