#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/platform.hpp"

namespace ringbound {

__extension__ using Uint128 = unsigned __int128;

// SplitMix64. The standard distributions differ between libraries, and a seed must give the same
// trace everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  // Below a size, it is a size too.
  template <class Bound>
  auto below(Bound bound) {
    using Drawn =
        std::conditional_t<sizeof(Bound) <= sizeof(std::size_t), std::size_t, std::uint64_t>;
    return static_cast<Drawn>(Uint128{next()} * static_cast<std::uint64_t>(bound) >> 64);
  }

  // A generator that depends on this one's state and on `key` alone.
  Random fork(std::uint64_t key) const {
    return Random(Random(*this).next() ^ Random(~key).next());
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t count = items.size(); count > 1; --count) {
      std::swap(items[count - 1], items[below(count)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace ringbound
