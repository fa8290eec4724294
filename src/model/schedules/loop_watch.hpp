#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/execution.hpp"

namespace ringbound {

// Finds a configuration that repeats with no coin drawn in between, by Brent's method: keep one,
// compare later ones with it, and keep a new one after twice as many looks. Writing a
// configuration down takes as long as many steps, so the watch begins only once a run is longer
// than sound algorithms need, and soon looks at only a few.
class LoopWatch {
 public:
  // For a run of `size` processes that begins after `events` events.
  LoopWatch(std::uint64_t size, std::uint64_t events);

  // The number of events at which it wants the next look.
  std::uint64_t next_look() const { return next_look_; }

  // Returns the counts at which the configuration was seen before, if it was.
  std::optional<Counts> look(const std::string& configuration, const Counts& counts);

 private:
  std::uint64_t size_;
  std::uint64_t next_look_;
  std::uint64_t bytes_seen_ = 0;
  std::uint64_t looks_ = 0;
  std::uint64_t looks_to_keep_ = 0;
  std::string kept_;
  Counts kept_at_;
};

}  // namespace ringbound
