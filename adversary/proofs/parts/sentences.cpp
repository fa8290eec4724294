#include "adversary/proofs/parts/sentences.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "adversary/pasting/evidence.hpp"

namespace ringbound {

ArgumentStep closing_step(const std::string& before, const ShownExecution& shown) {
  const RunResult& run = shown.run;
  if (!run.violation && !shown.has_ended) {
    return {fmt::format("{} The adversary leaves the execution after step {}, before its end. No "
                        "rule is broken so far.",
                        before, grouped(run.counts.events)),
            {{run.counts.events}}};
  }
  const std::uint64_t steps = run.violation ? *run.violation->event + 1 : run.counts.events;
  return final_step(before, {steps, run.violation, Stop::none, run.leaders},
                    shown.witness.ring.ids);
}

ProofResult bound_on_messages(ShownExecution shown, std::uint64_t promise, const std::string& who,
                              const std::string& where) {
  ProofResult result{.promise = promise};
  const std::uint64_t sent = shown.run.counts.sent;
  if (!shown.run.violation && sent < promise) {
    reject_as_unrepeatable();
  }
  if (!shown.run.violation) {
    result.forced = sent;
  }
  result.argument.claim = fmt::format(
      "The lower bound: {} can be forced to send at least {} {}. {}", who,
      counted(promise, "message"), where,
      shown.run.violation
          ? "For this algorithm the proof leads to a counterexample."
          : fmt::format("The adversary builds such an execution for this algorithm, and forces {}.",
                        grouped(sent)));
  result.shown = std::move(shown);
  return result;
}

ArgumentView with_view_of(Position process, ArgumentView view) {
  view.marks.push_back({fmt::format("what process {} sees", number(process)),
                        {just(process)},
                        Interval{0, view.step}});
  return view;
}

std::string inputs_text(std::span<const std::int64_t> inputs) {
  constexpr std::size_t longest_whole = 12;
  if (inputs.size() <= longest_whole) {
    return fmt::format("{}", fmt::join(inputs, ","));
  }
  std::vector<std::string> stretches;
  for (std::size_t from = 0, to = 0; from < inputs.size(); from = to) {
    while (to < inputs.size() && inputs[to] == inputs[from]) {
      ++to;
    }
    stretches.push_back(fmt::format("{} at {}", inputs[from], processes_text({from, to})));
  }
  return fmt::format("{}", fmt::join(stretches, " and "));
}

}  // namespace ringbound
