#include "adversary/pasting/evidence.hpp"

#include <algorithm>

#include "model/pasting_bound.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {
namespace {

// The lines that stand when `current` has been made, from left to right.
std::vector<Span> lines_up_to(Span current, Span whole) {
  std::vector<Span> lines;
  while (whole.length > current.length) {
    const bool in_first = whole.first_half().contains(current.first);
    if (!in_first) {
      lines.push_back(whole.first_half());
    }
    whole = in_first ? whole.first_half() : whole.second_half();
  }
  lines.push_back(current);
  return lines;
}

// Cuts the tree down to the lines that matter, on the smallest ring that will do.
PasteTree smallest_evidence(PasteTree tree, Ending ending, const Outcome& outcome, Span last,
                            const Specification& rules) {
  const std::optional<Violation>& violation = outcome.violation;
  tree.lines = lines_up_to(last, tree.whole());
  if (ending == Ending::closing || ending == Ending::stopped ||
      (violation && violation->kind == ViolationKind::too_many_messages)) {
    return tree;
  }
  if (ending == Ending::cloned_leader) {
    return tree.with_clone(last);
  }
  std::erase_if(tree.lines, [&](Span line) {
    const auto is_in_line = [&](Position process) { return line.contains(number(process)); };
    return line.first != last.first &&
           !(violation && std::ranges::any_of(violation->processes, is_in_line));
  });
  // A smaller ring may be allowed fewer messages than these lines send, but a missed quota has been
  // judged on that ring already.
  const bool may_shrink = ending == Ending::missed_quota || !rules.message_formula;
  return is_uniform(outcome.observed) && may_shrink ? tree.excerpt(tree.lines) : tree;
}

std::uint64_t steps_to_repeat(const Construction& made) {
  const std::uint64_t steps =
      made.tree.events() + made.outcome.counts.events - made.outcome.open.events;
  // In another order of events, a livelock may take longer to be noticed.
  return made.found_fault() || made.outcome.loop
             ? 4 * steps + default_budget(made.tree.whole().length)
             : steps;
}

bool agrees(const Outcome& repeated, const Construction& made) {
  if (made.found_fault()) {
    return repeated.violation.has_value();
  }
  if (made.holds() && !made.outcome.loop) {
    return !repeated.violation && repeated.stopped_by == Stop::none &&
           repeated.counts.sent == made.outcome.counts.sent;
  }
  return true;
}

bool must_be_repeated(const Construction& made, const PasteObserver* observer) {
  const Stop stop = made.outcome.stopped_by;
  if (stop != Stop::none && stop != Stop::budget) {
    return false;
  }
  return observer != nullptr || made.found_fault() || made.ending == Ending::restless_line;
}

Outcome repeat(const Setup& setup, const Construction& made, std::uint64_t seed, Limits& limits,
               PasteObserver* observer) {
  // Waiting again for a handler that never returns is worth it only for the trace.
  if (made.error && made.error->kind == ErrorKind::handler_limit && observer == nullptr) {
    throw Error(*made.error);
  }
  Outcome outcome = execute_pastes(setup, made.tree, seed, steps_to_repeat(made), limits, observer);
  outcome.observed.add(made.outcome.observed);
  if (limits.stopped() && !outcome.violation) {
    outcome.stopped_by = limits.reason();
  } else if (made.error && !outcome.violation) {
    throw Error(made.error->kind, made.error->what());
  } else if (!agrees(outcome, made)) {
    reject_as_unrepeatable();
  }
  return outcome;
}

}  // namespace

Construction with_evidence(Construction made, const Execution& execution, Span last) {
  made.tree = smallest_evidence(std::move(made.tree), made.ending, made.outcome, last,
                                execution.setup().rules);
  const std::vector<Leaf> ring = made.tree.arrangement();
  for (Position& leader : made.outcome.leaders) {
    const auto found = std::ranges::find(ring, execution.process(leader).id, &Leaf::id);
    leader = position_at(found - ring.begin());
  }
  return made;
}

std::optional<std::uint64_t> bound_met_by(const Setup& setup, const Construction& made,
                                          const Outcome& outcome) {
  if (made.ending != Ending::closing || !outcome.closed || !is_uniform(outcome.observed) ||
      setup.rules.is_partial) {
    return std::nullopt;
  }
  return pasting_bound(made.tree.whole().length) - made.shortfall;
}

Attack confirm(const Setup& setup, const Construction& made, std::uint64_t seed, Limits& limits,
               PasteObserver* observer) {
  Attack result{.ids = ids_of(made.tree.arrangement()),
                .ending = made.ending,
                .outcome = made.outcome,
                .levels = made.tree.levels(),
                .shortfall = made.shortfall};
  if (must_be_repeated(made, observer)) {
    result.outcome = repeat(setup, made, seed, limits, observer);
  }
  result.bound = bound_met_by(setup, made, result.outcome);
  return result;
}

void reject_as_unrepeatable() {
  throw Error(ErrorKind::nondeterministic,
              "the same steps gave another execution the second time; a handler must depend only "
              "on its fields, its message and `node`");
}

}  // namespace ringbound
