#include "model/schedules/loop_watch.hpp"

#include <algorithm>

namespace ringbound {
namespace {

// Until it has seen this much, it looks after every step, which finds the shortest loop.
constexpr std::uint64_t bytes_of_close_watch = 1 << 20;
constexpr std::uint64_t events_per_byte = 8;

}  // namespace

LoopWatch::LoopWatch(std::uint64_t size, std::uint64_t events)
    : size_(size), next_look_(events + 16 + size * std::min<std::uint64_t>(2 * size + 16, 4096)) {}

std::optional<Counts> LoopWatch::look(const std::string& configuration, const Counts& counts) {
  if (configuration == kept_ && counts.coins == kept_at_.coins) {
    return kept_at_;
  }
  const bool was_close = bytes_seen_ < bytes_of_close_watch;
  bytes_seen_ += configuration.size();
  const bool is_close = bytes_seen_ < bytes_of_close_watch;
  if (was_close != is_close) {
    looks_ = looks_to_keep_ = 0;  // The longer strides would step over the one that is kept.
  }
  if (++looks_ > looks_to_keep_) {
    kept_ = configuration;
    kept_at_ = counts;
    looks_to_keep_ = 2 * looks_;
  }
  // Most loops are messages that go round and round, so it strides by two laps of them all.
  const std::uint64_t laps = 2 * size_ * std::max<std::uint64_t>(1, counts.in_flight());
  const std::uint64_t stride = laps * (1 + events_per_byte * configuration.size() / laps);
  next_look_ = counts.events + (is_close ? 1 : stride);
  return std::nullopt;
}

}  // namespace ringbound
