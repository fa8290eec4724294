// The search for the costliest execution, over ids, timing and coins.
//
// It sets out from the pasting adversary's execution. Then it works in epochs that grow longer, so
// there is a good answer at any time. In each, one task pastes lines, and the others anneal from
// the best execution so far. The tasks meet only between epochs, so threads do not affect them.
//
// On a graph there is no pasting. It sets out from plain runs, and also anneals the network.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "adversary/pasting/evidence.hpp"
#include "adversary/worst/evaluator.hpp"
#include "adversary/worst/insertion.hpp"
#include "support/random.hpp"

namespace ringbound {

class LinePool;

struct WorstOptions : Instances {
  bool in_rounds = false;  // An algorithm that defines `tick` always is.
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> budget = {};      // For each execution.
  std::optional<std::uint64_t> iterations = {};  // Without them, only the limits end the search.
};

// What the pasting adversary has shown on the way.
struct Forced {
  std::uint64_t delivered = 0;  // With one edge open.
  std::optional<std::uint64_t> bound = {};
};

struct Worst {
  Ring ring;  // A counterexample may have another size.
  // The costliest execution, or the first that is faulty. The time limit counts as a stop only if
  // it came before any execution had ended. The features are those of the whole search.
  RunResult result;
  std::uint64_t cost = 0;
  std::uint64_t first_sent = 0;  // By the execution from which the search set out.
  std::uint64_t iterations = 0;
  Behaviour behaviour = {};
  std::optional<Forced> forced = {};
  bool is_out_of_time = false;
};

class WorstSearch {
 public:
  // It takes over the time limit, so that a sink still gets the execution after that. It runs the
  // adversary, each order of ids, and the search for a fixed amount of work.
  WorstSearch(const Setup& setup, WorstOptions options, Limits& limits);
  ~WorstSearch();

  // Whether a fault, the limits or the number of iterations has ended it.
  bool is_over() const;
  void run_epoch();

  const Evaluator& evaluator() const { return evaluator_; }
  Worst report(EventSink* sink);

 private:
  void set_out();
  void try_pivots_first();
  void set_out_from_adversary();
  void set_out_on_graphs();
  void try_other_rings(const std::vector<RingPlan>& plans, bool has_searched);
  void paste_lines(Evaluator& evaluator, std::uint64_t work);
  void grow_rings(Evaluator& evaluator, std::uint64_t work, Random random) const;
  Worst report_adversary(EventSink* sink);

  WorstOptions options_;
  Limits& limits_;
  Evaluator evaluator_;
  std::unique_ptr<LinePool> pool_;
  std::optional<Construction> failed_construction_;
  std::optional<Forced> forced_;
  std::uint64_t first_sent_ = 0;
  std::uint64_t epochs_ = 0;
  std::uint64_t iterations_ = 0;
};

// Runs the search to its end.
Worst search_worst(const Setup& setup, const WorstOptions& options, Limits& limits,
                   EventSink* sink = nullptr);

}  // namespace ringbound
