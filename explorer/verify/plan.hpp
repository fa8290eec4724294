// Which engine and which reductions answer a question, given what the algorithm has been seen to
// do.
#pragma once

#include <string_view>
#include <vector>

#include "explorer/explicit/explicit_search.hpp"
#include "explorer/verify/graph_patterns.hpp"
#include "explorer/verify/question.hpp"
#include "model/id_sets.hpp"

namespace ringbound {

enum class Method {
  one_schedule,
  one_schedule_with_coins,
  confluence,
  latest_starts,
  breadth_first,
  symbolic
};

// Those that make_plan() does without once they have been seen to break.
inline constexpr EnumSet<Assumption> assumptions_of_plans{
    Assumption::no_other_feature, Assumption::never_sends_right, Assumption::task_reads_no_ids,
    Assumption::one_schedule_suffices, Assumption::diagram_ends};

struct SearchPlan {
  Method method = Method::breadth_first;
  Assumptions assumptions;
  bool lazy_order = false;
  bool rotation = false;
  bool symmetry = false;
  bool lazy_waking = false;
  bool lazy_ports = false;
  // These two are tried before the method, which is needed only where an execution may not end.
  bool commuting_deliveries = false;
  bool tries_acyclic = false;
  bool one_diagram = false;  // It is tried before the classes are surveyed.
  bool dead_letters = false;
  bool known_laps = false;  // The rest of the plan is then for the setup that KnownLaps gives.
  GraphChoices graph_choices = {};
  SymmetryBreaking symmetry_of_ids = {};
  ExplicitOptions explicit_options;
  bool samples_first = false;
  std::vector<IdList> id_sets;  // Each arrangement is tried with these. Empty with lazy ordering.

  std::vector<std::string_view> reductions() const;
  bool has_one_schedule() const;  // Then only coins and faults change what an execution sends.
  bool stores_nothing() const {
    return method == Method::one_schedule || method == Method::confluence ||
           method == Method::latest_starts;
  }
  // Runs the method. `handed_off` is for one schedule.
  Finding search(const Search& search, unsigned handed_off) const;
};

Circumstances circumstances_of(const Setup& setup, const Question& question, Features observed);

// A search is not stopped when the task reads ids that are numbers, or a graph's weights or root.
// This throws BrokenAssumption if that has happened, and is news.
void check_task_reads_nothing_new(const Setup& setup, const Question& question,
                                  const SearchPlan& plan, const Observations& seen);

// May try a small search, which may throw BrokenAssumption.
SearchPlan make_plan(const Setup& setup, const Question& question, const Observations& seen,
                     Limits& limits);

// The breadth-first search of one ring as it stands, with no assumption about the algorithm.
SearchPlan unreduced_plan(const Setup& setup, const Question& question);

}  // namespace ringbound
