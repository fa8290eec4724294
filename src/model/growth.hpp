// An execution that never repeats a configuration has a field or a channel that grows without end.
// No program can know that it will, so this is a guess from how it has grown so far.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/execution.hpp"

namespace ringbound {

// How large each field is in one configuration, at the process or in the message where it is
// largest.
class FieldSizes {
 public:
  struct Size {
    std::uint64_t magnitude = 0;  // Of its largest integer.
    std::uint64_t parts = 0;      // Its values, and the bytes of its texts.
  };

  explicit FieldSizes(const Setup& setup) : setup_(setup) {}

  void add_process(const Process& process);
  void add_message(const Object& body);
  void add_channel(Size size);
  void add_round(Round round) { sizes_["round number"].magnitude = round; }
  // These two are for the plain model, whose steps do not slow down as its channels grow.
  void add_processes(const Execution& execution);
  void add_messages(const Fifo<Envelope>& queue);

  const std::map<std::string, Size>& by_name() const { return sizes_; }

 private:
  class Writer;

  const Setup& setup_;
  std::map<std::string, Size> sizes_;
};

// Looks at one execution at ever longer intervals.
class GrowthWatch {
 public:
  GrowthWatch(std::uint64_t ring_size, bool in_rounds);

  // The number of events at which it wants the next look.
  std::uint64_t next_look() const { return next_look_; }
  // Whether the execution is so long that a field which counts up for ever would have been named.
  bool has_seen_enough() const { return last_look_ >= long_execution_; }

  // Returns the name of a field that keeps growing, "channel" or "round number".
  std::optional<std::string> look(const FieldSizes& sizes, std::uint64_t events);

 private:
  using Records = std::vector<std::uint64_t>;  // The highest so far, at each look.

  std::uint64_t long_execution_;
  std::uint64_t many_parts_;
  std::uint64_t next_look_;
  std::uint64_t last_look_ = 0;
  std::size_t looks_ = 0;
  std::map<std::string, std::array<Records, 2>> records_;  // Of magnitudes, and of parts.
};

}  // namespace ringbound
