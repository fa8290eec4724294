#pragma once

#include <array>
#include <cstdint>
#include <numeric>

#include "support/enums.hpp"

namespace ringbound {

enum class Fault : std::uint8_t { lose, duplicate, crash, early, stop };

constexpr auto enum_names(Fault) {
  return std::array{"lose", "duplicate", "crash", "early", "stop"};
}

// So many faults of each kind.
struct FaultCounts {
  static constexpr std::uint16_t most_of_a_kind = 60'000;

  std::array<std::uint16_t, enumerators<Fault>().size()> by_kind{};

  std::uint16_t& operator[](Fault fault) { return by_kind[number(fault)]; }
  std::uint16_t operator[](Fault fault) const { return by_kind[number(fault)]; }
  std::uint32_t total() const { return std::accumulate(by_kind.begin(), by_kind.end(), 0U); }
  bool operator==(const FaultCounts&) const = default;
};

// The faults that a scheduler may spend in one execution.
struct FaultBudget {
  FaultCounts of_each_kind;
  // Lowered in looking for a counterexample with fewer faults.
  std::uint32_t in_all = ~std::uint32_t{0};

  bool empty() const { return in_all == 0 || of_each_kind.total() == 0; }
  bool allows(Fault fault, const FaultCounts& spent = {}) const {
    return spent[fault] < of_each_kind[fault] && spent.total() < in_all;
  }
};

}  // namespace ringbound
