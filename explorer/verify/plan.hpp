// Which engine and which reductions answer a question, given what the algorithm has been seen to
// do.
#pragma once

#include <string_view>
#include <vector>

#include "explorer/explicit/explicit_search.hpp"
#include "explorer/verify/question.hpp"
#include "model/id_sets.hpp"

namespace ringbound {

enum class Method { one_schedule, one_schedule_with_coins, breadth_first, symbolic };

// What earlier attempts at the question have shown.
struct Observations {
  Features features;
  bool sends_right = false;  // Noticed only once it has sent to the left.
  bool one_schedule_gave_up = false;
  bool symbolic_gave_up = false;
  bool task_reads_ids = false;

  void add(const BrokenAssumption& broken) {
    features.add(broken.observed);
    sends_right = sends_right || broken.sends_right;
  }

  // A search whose ids are numbers is not stopped when the task reads them. Returns whether that
  // has now been seen for the first time.
  bool notice_task(const Setup& setup, const Question& question);
};

struct SearchPlan {
  Method method = Method::breadth_first;
  Assumptions assumptions;
  bool lazy_order = false;
  bool rotation = false;
  bool symmetry = false;
  bool lazy_waking = false;
  bool lazy_ports = false;
  bool known_laps = false;  // The rest of the plan is then for the setup that KnownLaps gives.
  ExplicitOptions explicit_options;
  bool samples_first = false;
  std::vector<IdSet> id_sets;  // Each arrangement is tried with these. Empty with lazy ordering.

  std::vector<std::string_view> reductions() const;
  // Runs the method. `handed_off` is for one schedule.
  Finding search(const Search& search, unsigned handed_off) const;
};

Circumstances circumstances_of(const Setup& setup, const Question& question, Features observed);

// May try a small search, which may throw BrokenAssumption.
SearchPlan make_plan(const Setup& setup, const Question& question, const Observations& seen,
                     Limits& limits);

// The breadth-first search of one ring as it stands, with no assumption about the algorithm.
SearchPlan unreduced_plan(const Setup& setup, const Question& question);

}  // namespace ringbound
