#include "model/lemmas/lemma_rules.hpp"

#include <algorithm>
#include <set>

namespace ringbound {
namespace {

constexpr ViolationKinds lemma_rules =
    extra_rules.with({ViolationKind::property, ViolationKind::undecided});

}  // namespace

Setup with_lemma_rules(Setup setup, bool judges_requirements) {
  const ViolationKinds judged =
      judges_requirements ? lemma_rules : lemma_rules.without({ViolationKind::property});
  setup.rules.checked = setup.rules.checked.without(ViolationKinds::all().without(judged));
  setup.rules.hides_links = true;
  return setup;
}

bool repeats_an_id(const Ring& ring) {
  return std::set(ring.ids.begin(), ring.ids.end()).size() < ring.size();
}

std::optional<Violation> broken_lemma_rule(const Execution& execution) {
  const std::optional<Violation>& broken = execution.violation();
  if (!broken || !lemma_rules.has(broken->kind)) {
    return std::nullopt;
  }
  // Where ids repeat, several leaders may all have the id that should win.
  if (broken->kind == ViolationKind::wrong_winner) {
    const auto [smallest, largest] = std::ranges::minmax(execution.ring().ids);
    if (execution.process(broken->processes.front()).id ==
        (execution.setup().rules.winner == Winner::largest ? largest : smallest)) {
      return std::nullopt;
    }
  }
  return broken;
}

}  // namespace ringbound
