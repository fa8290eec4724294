#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <vector>

#include "model/cost.hpp"
#include "model/feature.hpp"
#include "model/id_sets.hpp"
#include "support/big_count.hpp"
#include "support/random.hpp"

namespace ringbound {

// What has been searched and found to hold. Threads and shards each have one, which add up.
struct Coverage {
  BigCount states = 0;
  Uint128 rings = 0;       // Arrangements.
  std::size_t graphs = 0;  // Those that were searched in full. `rings` is then of the last one.
  CostRange cost;
  // From a ring's most cost to the number of rings. An arrangement counts once for each id set.
  std::map<std::uint64_t, Uint128> histogram;
  Features observed;
  bool task_reads_ids = false;
  std::vector<IdList> id_sets = {};           // Those that are covered, if it rests on values.
  std::vector<IdList> id_sets_left_out = {};  // Their search would have taken too long.

  // Then only some sets of ids are covered.
  bool rests_on_values() const { return observed.has(Feature::value) || task_reads_ids; }

  void add(const Coverage& other) {
    states += other.states;
    rings += other.rings;
    cost.add(other.cost);
    for (const auto& [most, count] : other.histogram) {
      histogram[most] += count;
    }
    add_observations(other);
  }

  // An id set that either has left out is not covered.
  void add_observations(const Coverage& other) {
    observed.add(other.observed);
    task_reads_ids = task_reads_ids || other.task_reads_ids;
    for (const auto sets : {&Coverage::id_sets, &Coverage::id_sets_left_out}) {
      std::ranges::copy_if(other.*sets, std::back_inserter(this->*sets), [&](const IdList& ids) {
        return std::ranges::count(this->*sets, ids) == 0;
      });
    }
    for (const IdList& ids : id_sets_left_out) {
      std::erase(id_sets, ids);
    }
  }

  Uint128 rings_in_histogram() const {
    Uint128 total = 0;
    for (const auto& [most, count] : histogram) {
      total += count;
    }
    return total;
  }
};

}  // namespace ringbound
