// What every engine is given, and what it gives back.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "explorer/reductions/lazy_order.hpp"
#include "explorer/reductions/lazy_waking.hpp"
#include "explorer/system/script.hpp"
#include "explorer/system/step_table.hpp"
#include "model/cost.hpp"
#include "support/big_count.hpp"
#include "support/limits.hpp"

namespace ringbound {

class Contracts;
struct WideVerdicts;

// All the executions of one ring. If its ids are symbols, it stands for the class of arrangements
// that `order` has narrowed down to when the search ends.
struct Search {
  const Ring& ring;
  LazyOrder& order;
  StepTable& steps;
  Limits& limits;
  // Asks for the failing execution, or else for a costliest one.
  bool wants_script = false;
  std::uint64_t depth = unlimited;  // Executions are cut after this many events.
  // Called now and then. It throws if the search has become pointless.
  const std::function<void()>* poll = nullptr;
  // Asks a system for every outcome of the coins, with its chance, also for those that break a
  // rule. An expansion then fails only where a handler does, or an execution ends badly.
  bool weighs_chances = false;
  bool lists_errors = false;          // With that, a handler that fails is one more such outcome.
  bool stands_for_rotations = false;  // The ring does, so a task is asked about each.
  bool merges_rotations = false;      // Of a configuration. All ids must then be equal.
  // If it is given, the search may leave some choices of initiators to others.
  LazyWaking* waking = nullptr;
  // What earlier searches with the same table have found out.
  WideVerdicts* verdicts = nullptr;
  Contracts* contracts = nullptr;

  const Setup& setup() const { return steps.setup(); }
  const Specification& rules() const { return steps.setup().rules; }

  void throw_if_stopped() const {
    limits.throw_if_stopped();
    if (poll != nullptr) {
      (*poll)();
    }
  }

  // Whether an execution may end with these decisions of all its processes.
  bool ends_well(const Tally& tally, LazyOrder& known) const {
    return ends_well(tally, ring.ids, known);
  }
  bool ends_well(const Tally& tally, std::span<const RawId> alive, LazyOrder& known) const {
    return !rules().judge_end(tally, alive,
                              [&](RawId first, RawId second) { return known.less(first, second); });
  }
  // The part of a class in which it may not, if any. A rule on who wins may split the class.
  std::optional<PartialOrder> failing_part(const Tally& tally, const PartialOrder& whole) const {
    if (rules().winner == Winner::any) {
      return rules().judge_end(tally, {}, std::less()) ? std::optional(whole) : std::nullopt;
    }
    return first_failing_part(whole, [&](LazyOrder& part) { return ends_well(tally, part); });
  }
};

struct Finding {
  bool fails = false;   // A rule can be broken, or a handler can fail.
  bool is_cut = false;  // Some execution is longer than the depth.
  BigCount states = 0;
  // The setup's. The engines judge the limit on messages by it, so with another cost that rule
  // must not be checked. For time only the most has a meaning.
  CostRange cost;
  // Set by an engine that splits the class further by itself: where it fails, or costs the most.
  std::optional<PartialOrder> subclass;
  Script script;
};

// Thrown when a search seems to have no end.
struct EndlessGrowth {
  std::string what;  // A field's name, or "channel".
};

}  // namespace ringbound
