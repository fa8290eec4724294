#include "explorer/lemmas/doubled_ring.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explorer/system/script_recorder.hpp"
#include "model/phrases.hpp"
#include "model/recording.hpp"

namespace ringbound {

std::optional<Doubling> double_the_ring(const Setup& setup, const Ring& ring,
                                        const RunOptions& options, Limits& limits) {
  if (!setup.is_anonymous() || setup.is_synchronous() || !setup.is_plain()) {
    return std::nullopt;
  }
  ScriptRecorder recorder(ring);
  Doubling result{run(setup, ring, options, limits, &recorder), {ring}};
  if (result.first.violation || result.first.stopped_by != Stop::none) {
    result.witness.script = std::move(recorder.script);
    result.witness.script.loop =
        result.first.violation ? result.first.violation->loop : std::nullopt;
    return result;
  }
  if (result.first.observed.has(Feature::size)) {
    return std::nullopt;
  }
  result.original = {ring, false, recorder.script};
  result.witness.ring.ids = arrange_ids(2 * ring.size(), IdOrder::increasing);
  for (Script::Step& step : recorder.script.steps) {
    result.witness.script.steps.push_back(step);
    step.action.process = position_at(number(step.action.process) + ring.size());
    result.witness.script.steps.push_back(std::move(step));
  }
  return result;
}

Argument doubling_argument(const Setup& setup, const Doubling& doubling, const WitnessRun& shown,
                           bool is_traced) {
  const RunResult& first = doubling.first;
  const std::vector<RawId>& ids = doubling.witness.ring.ids;
  const Finale finale{shown.counts.events, shown.violation, first.stopped_by, shown.leaders};
  if (!doubling.original) {
    return {
        "The adversary set out to run this anonymous ring, and then to repeat each step twice on a "
        "ring twice as long. The first execution did not come to a correct end.",
        {final_step("It ran the ring with the oldest message first.", finale, ids)}};
  }
  const std::uint64_t size = ids.size() / 2;
  std::shared_ptr<Recording> recording;
  if (is_traced && first.counts.events <= most_events_of_another_execution) {
    recording = std::make_shared<Recording>();
    run_witness(setup, *doubling.original, recording.get());
  }
  const Position one = first.leaders.empty() ? Position{} : first.leaders[0];
  const Position twin = position_at(number(one) + size);
  const Mark alone{processes_text(just(one)), {just(one)}, Interval{0, first.counts.events}};
  const Interval all{0, finale.steps};
  const ArgumentView small{first.counts.events, {alone}, "on a ring of " + grouped(size), 0};
  const ArgumentView large{
      finale.steps,
      {{alone.name, {just(one)}, all}, {processes_text(just(twin)), {just(twin)}, all}},
      "on a ring of " + grouped(2 * size)};
  return {
      fmt::format(
          "An algorithm that reads neither ids nor the size of its ring cannot tell a ring of "
          "{} from a ring of {}, even if it draws coins. So if it can elect one leader on "
          "the first, it can elect two on the second.",
          grouped(size), grouped(2 * size)),
      {{fmt::format(
            "Take one execution on a ring of {}. It has {}, {}, and never reads the ring's size.",
            grouped(size), counted(first.counts.events, "step"),
            first.leaders.empty() ? "elects no one" : "elects " + alone.name),
        {small}},
       {fmt::format(
            "On a ring of {0}, let processes i and i + {1} both take each step of process i, "
            "with the same coins. Then {2} and {3} each receive just what {2} received on "
            "the ring of {1}, so neither can tell the two rings apart.",
            grouped(2 * size), grouped(size), alone.name, processes_text(just(twin))),
        {large, small}},
       final_step("So whatever one of the two decides, the other decides too.", finale, ids)},
      {{recording}}};
}

}  // namespace ringbound
