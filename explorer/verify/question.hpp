#pragma once

#include <cstdint>

#include "explorer/verify/shard.hpp"
#include "model/instances.hpp"

namespace ringbound {

enum class Engine { automatic, explicit_search, symbolic };

enum class Goal {
  verdict,
  expectation,  // Also the chances and the expected costs, for which every coin must be weighed.
};

// All of a question but its instances.
struct QuestionOptions {
  bool in_rounds = false;
  std::uint64_t depth = unlimited;  // Executions are cut after this many events.
  Shard shard = {};
  bool reduces = true;
  Engine engine = Engine::automatic;
  bool wants_histogram = false;
  bool wants_costliest = false;
  bool is_anonymous = false;            // Then there is one arrangement.
  bool searches_despite_growth = true;  // To some depth, for a violation.
  Goal goal = Goal::verdict;
  bool task_treats_positions_alike = false;  // That is known only of the tasks that are built in.
};

// What `verify` or `expect` is asked.
struct Question : Instances, QuestionOptions {
  static constexpr std::size_t largest_for_all_rings = PartialOrder::most_positions;
  static constexpr std::size_t largest_unoriented = 32;
  static constexpr std::size_t largest_for_one_ring = 1024;
  static constexpr double most_assignments = 1e10;

  // Of the (n-1)!, or of the n! if rotations differ.
  Uint128 arrangements() const {
    return ids.empty() && !is_anonymous
               ? shard.arrangements(size) * (tell_rotations_apart() ? size : 1)
               : 1;
  }
};

// Throws a usage error that says what to change.
void check_answerable(const Setup& setup, const Question& question);

}  // namespace ringbound
