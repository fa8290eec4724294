#pragma once

#include <cstdint>
#include <vector>

#include "explorer/verify/shard.hpp"
#include "model/setup.hpp"

namespace ringbound {

enum class Engine { automatic, explicit_search, symbolic };

enum class Goal {
  verdict,
  expectation,  // Also the chances and the expected costs, for which every coin must be weighed.
};

// What `verify` or `expect` is asked.
struct Question {
  static constexpr std::size_t largest_for_all_rings = PartialOrder::most_positions;
  static constexpr std::size_t largest_unoriented = 32;
  static constexpr std::size_t largest_for_one_ring = 1024;
  static constexpr double most_assignments = 1e10;

  std::size_t size = 1;
  std::vector<RawId> ids = {};  // One ring; empty for every arrangement.
  Channels channels = Channels::fifo;
  bool unoriented = false;
  bool in_rounds = false;
  std::uint64_t depth = unlimited;  // Executions are cut after this many events.
  Shard shard = {};
  bool reduces = true;
  Engine engine = Engine::automatic;
  bool wants_histogram = false;
  bool wants_costliest = false;
  std::vector<RawId> id_set = {};         // The ids to arrange, in rising order. Empty for any.
  std::vector<std::int64_t> inputs = {};  // Empty for every assignment of the task's.
  bool is_anonymous = false;              // Then there is one arrangement.
  Goal goal = Goal::verdict;

  // How many there are of the (n-1)!.
  Uint128 arrangements() const {
    return ids.empty() && !is_anonymous ? shard.arrangements(size) : 1;
  }
};

// Throws a usage error that says what to change.
void check_answerable(const Setup& setup, const Question& question);

}  // namespace ringbound
