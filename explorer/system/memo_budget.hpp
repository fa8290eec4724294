// Decides when a memo is dropped. If most of what it takes in is new to the whole search, keeping
// it saves little, and it is dropped whenever it is full. If most had been dropped before, its
// budget doubles. So a memo that pays grows to the size it needs, for a few times the work of
// filling it.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

#include "support/limits.hpp"

namespace ringbound {

class MemoBudget {
 public:
  explicit MemoBudget(std::uint64_t bytes) : bytes_(bytes) {}

  void note_entry(std::string_view key) {
    constexpr std::size_t one_sampled_in = 128;
    if (const std::size_t hash = std::hash<std::string_view>()(key); hash % one_sampled_in == 0) {
      ++(sampled_.insert(hash).second ? fresh_ : repeated_);
    }
  }

  bool calls_for_dropping(std::uint64_t memo_bytes, const Limits& limits) {
    if (memo_bytes <= bytes_) {
      return false;
    }
    const bool pays = std::exchange(repeated_, 0) > 3 * std::exchange(fresh_, 0);
    // Every thread has a memo, and its arrays are copied as they grow.
    if (pays && limits.has_room_for(2 * limits.threads * bytes_)) {
      bytes_ *= 2;
      return false;
    }
    return true;
  }

 private:
  std::uint64_t bytes_;
  absl::flat_hash_set<std::size_t> sampled_;
  // Of the sampled entries since the memo was last full.
  std::uint64_t fresh_ = 0;
  std::uint64_t repeated_ = 0;
};

}  // namespace ringbound
