// The steps of a proof as plain data, with the numbers of one run. A proof makes one, and the
// terminal, the page and the figures show it without knowing which proof it is.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/ring.hpp"

namespace ringbound {

class Recording;

// Positions or event indices. It leaves out `to`.
struct Interval {
  std::uint64_t from = 0;
  std::uint64_t to = 0;

  bool contains(std::uint64_t value) const { return from <= value && value < to; }
};

inline Interval just(Position process) {
  return {number(process), number(process) + std::uint64_t{1}};
}

// Something that a sentence speaks of. Within a step, marks of one name look alike.
struct Mark {
  std::string name;
  std::vector<Interval> processes;
  std::optional<Interval> events = {};  // Of these, the ones at its processes are meant.
  std::vector<Edge> edges = {};
};

// An execution after a number of steps.
struct ArgumentView {
  std::uint64_t step = 0;
  std::vector<Mark> marks = {};
  std::string name = {};                      // A heading, such as "on the ring 2,5,8".
  std::optional<std::size_t> execution = {};  // One of the others. By default, the reported one.
};

struct ArgumentStep {
  std::string text;                 // Whole sentences, which make sense without a picture.
  std::vector<ArgumentView> views;  // One, or two that are compared.
};

// It lasts only as long as its algorithm.
struct OtherExecution {
  std::shared_ptr<const Recording> events;  // Null if no trace is written.
  std::optional<Edge> open = {};            // An edge that it never crosses.
};

struct Argument {
  std::string claim = {};  // Empty if there is no argument.
  std::vector<ArgumentStep> steps = {};
  std::vector<OtherExecution> others = {};
};

// A trace leaves out other executions that are longer.
inline constexpr std::uint64_t most_events_of_another_execution = 20'000;

}  // namespace ringbound
