// With f stops, consensus takes f + 1 rounds (Fischer and Lynch).
//
// Suppose that all decide by round f. Keep two patterns of inputs and stops that decide
// differently, though after r rounds only one process can tell them apart. Stop that process in the
// next round, with its messages reaching fewer and fewer, and bisection gives two such patterns for
// r + 1. After round f a third process cannot tell them apart, so it cannot come to that.
#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "adversary/pasting/evidence.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

struct StopPattern {
  // The process stops before that round, and its messages for it reach only so many positions.
  struct Stop {
    Round round;
    std::uint64_t reached;
  };

  std::size_t ones = 0;  // The first so many inputs are 1, and the rest 0.
  std::map<Position, Stop> stops = {};

  // An earlier stop stays.
  StopPattern with(Position process, Stop stop) const {
    StopPattern more = *this;
    more.stops.emplace(process, stop);
    return more;
  }
};

// The first decides 0 and the second 1. After the round, only the process can tell them apart.
struct Neighbours {
  std::array<StopPattern, 2> patterns;
  Position process;
  Round round;
};

class RoundsProof {
 public:
  explicit RoundsProof(ProofContext& context)
      : context_(context),
        size_(context.question.network.size()),
        stops_(context.setup_of_parts().faults.of_each_kind[Fault::stop]) {}

  ProofResult run() {
    try {
      // The rules themselves make the ends decide 0 and 1.
      decision_of({0});
      decision_of({size_});
      const std::size_t ones =
          bisect(0, size_, [&](std::size_t count) { return decision_of({count}) == 0; });
      history_.push_back({{{{ones}, {ones + 1}}}, position_at(ones), 0});
      while (history_.back().round < stops_) {
        history_.push_back(one_round_later(history_.back()));
      }
    } catch (const StopPattern& undecisive) {
      return ending_with(undecisive);
    }
    reject_as_unrepeatable();
  }

 private:
  // The chain is a; a with the process stopped, reaching n, n - 1, ..., 0; b, reaching 0, ..., n;
  // b.
  Neighbours one_round_later(const Neighbours& pair) {
    const Round round = pair.round + 1;
    const std::uint64_t last = 2 * size_ + 3;
    const auto pattern_at = [&](std::uint64_t index) {
      const StopPattern& end = pair.patterns.at(index <= size_ + 1 ? 0 : 1);
      const std::uint64_t from_end = std::min(index, last - index);
      return from_end == 0 ? end : end.with(pair.process, {round, size_ + 1 - from_end});
    };
    const std::uint64_t index =
        bisect(0, last, [&](std::uint64_t middle) { return decision_of(pattern_at(middle)) == 0; });
    const std::uint64_t from_end = std::min(index, last - 1 - index);
    if (from_end > size_) {
      reject_as_unrepeatable();  // Nobody can tell those two apart.
    }
    return {{pattern_at(index), pattern_at(index + 1)},
            from_end == 0 ? pair.process : position_at(size_ - to_size(from_end)),
            round};
  }

  ExecutionPlan plan_for(const StopPattern& pattern) const {
    ExecutionPlan plan{.network = context_.question.network, .in_rounds = true};
    plan.network.inputs.assign(size_, 0);
    std::fill_n(plan.network.inputs.begin(), pattern.ones, 1);
    return plan;
  }

  RunInRounds run_of(const StopPattern& pattern) {
    RunInRounds run(context_, plan_for(pattern));
    const Network& network = run.execution().ring();
    play_through(run, stops_, [&](Round round) {
      for (const auto& [process, stop] : pattern.stops) {
        if (stop.round > round || run.is_broken() ||
            !run.model().allows({ActionKind::stop, process})) {
          continue;
        }
        run.take({ActionKind::stop, process});
        for (std::size_t port = 0; port < network.degree(process); ++port) {
          if (const Channel channel = network.channel_from(process, port_at(port));
              number(receiver_of(channel)) >= stop.reached) {
            lose_all_in(run, channel);
          }
        }
      }
    });
    return run;
  }

  // Throws the pattern unless all agree by round f.
  std::int64_t decision_of(const StopPattern& pattern) {
    const RunInRounds run = run_of(pattern);
    ++tried_;
    if (run.is_broken() || std::ranges::any_of(run.execution().processes(), owes_a_decision)) {
      throw pattern;
    }
    return decision_in(run.execution()).value();
  }

  ProofResult ending_with(const StopPattern& pattern) {
    RunInRounds run = run_of(pattern);
    const bool is_late = !run.is_broken();
    const std::uint64_t at_deadline = run.counts().events;
    const std::uint64_t most_events = context_.far_beyond(at_deadline);
    bool has_decided = false;
    while (!has_decided && !run.is_broken() && !run.model().saturated() &&
           run.counts().events < most_events) {
      has_decided = play_through(run, run.model().next_round(), [](Round /*round*/) {});
    }
    ExecutionPlan plan = plan_for(pattern);
    plan.steps = run.steps();

    ProofResult result{.shown = context_.show(plan), .promise = stops_ + 1};
    const bool is_violated = result.shown->run.violation.has_value();
    const Round last = has_decided ? run.model().round() : run.model().next_round();
    result.forced = is_violated ? std::nullopt : std::optional(last);
    result.argument.claim = fmt::format(
        "The lower bound: if up to {} of {} processes may stop, consensus can be forced to take "
        "until round {}. {}",
        grouped(stops_), grouped(size_), grouped(stops_ + 1),
        is_violated
            ? "For this algorithm the proof leads to a counterexample."
            : fmt::format(
                  "The adversary builds such an execution for this algorithm, and forces round {}.",
                  grouped(last)));
    add_induction(result.argument);
    const std::string found =
        fmt::format("In run number {} {}.", grouped(tried_), text_of(pattern));
    if (is_late) {
      result.argument.steps.push_back(
          {fmt::format("{} After round {} a process that has not stopped has not decided.", found,
                       grouped(stops_)),
           {{at_deadline}}});
    }
    result.argument.steps.push_back(
        closing_step(!is_late      ? found
                     : has_decided ? fmt::format("The last one decides in round {}.", grouped(last))
                                   : "The adversary lets it go on, with no more stops.",
                     *result.shown));
    return result;
  }

  std::string text_of(const StopPattern& pattern) const {
    std::multimap<Round, std::string> stops;
    for (const auto& [process, stop] : pattern.stops) {
      stops.emplace(
          stop.round,
          fmt::format("process {} stops before round {}, reaching {}", number(process), stop.round,
                      stop.reached == 0       ? "nobody"
                      : stop.reached == size_ ? "all"
                                              : "only " + processes_text({0, stop.reached})));
    }
    std::string text = "the inputs are " + inputs_text(plan_for(pattern).network.inputs);
    for (const auto& [round, stop] : stops) {
      text += "; " + stop;
    }
    return stops.empty() ? text + ", and nobody stops" : text;
  }

  void add_induction(Argument& argument) {
    argument.steps.push_back(
        {fmt::format("Suppose that all decide by round {}. The inputs 0,...,0 lead to 0, and "
                     "1,...,1 to 1. So two neighbours between them decide differently, though only "
                     "one process can tell them apart. One stop in each round can pass that secret "
                     "on to just one other process. After round {} some process still does not "
                     "know it, so it cannot decide safely.",
                     grouped(stops_), grouped(stops_)),
         {{0}}});
    if (history_.empty()) {
      return;
    }
    std::vector<std::uint32_t> keepers;
    for (const Neighbours& pair : history_) {
      keepers.push_back(number(pair.process));
    }
    const Neighbours& pair = history_.back();
    Position blind{};
    while (blind == pair.process || pair.patterns[0].stops.contains(blind) ||
           pair.patterns[1].stops.contains(blind)) {
      blind = position_at(number(blind) + 1);
    }
    std::vector<ArgumentView> views;
    for (const StopPattern& pattern : pair.patterns) {
      ExecutionPlan plan = plan_for(pattern);
      plan.steps = run_of(pattern).steps();
      RunInRounds again(context_, plan, 0);
      ArgumentView view =
          context_.view_of_other(argument, plan, fmt::format("all decide {}", views.size()));
      for (std::size_t index = 0;
           index < plan.steps.size() && again.model().next_round() <= pair.round; ++index) {
        again.take(plan.steps[index]);
      }
      view.marks = {{fmt::format("what process {} sees up to round {}", number(blind), pair.round),
                     {just(blind)},
                     Interval{0, again.counts().events}},
                    {"the process that can tell them apart", {just(pair.process)}}};
      views.push_back(std::move(view));
    }
    argument.steps.push_back(
        {fmt::format("This algorithm did decide that early, in every run so far. Round by round, "
                     "the one process that knows is {}. So after round {} only process {} can tell "
                     "two executions apart, and process {} cannot. In one, which decides 0, {}. In "
                     "the other, which decides 1, {}.",
                     fmt::join(keepers, ", then "), pair.round, number(pair.process), number(blind),
                     text_of(pair.patterns[0]), text_of(pair.patterns[1])),
         std::move(views)});
  }

  ProofContext& context_;
  std::size_t size_;
  std::uint64_t stops_;
  std::uint64_t tried_ = 0;
  std::vector<Neighbours> history_;
};

}  // namespace

ProofResult rounds_proof(ProofContext& context) {
  context.require_rounds();
  const std::uint64_t stops = context.setup_of_parts().faults.of_each_kind[Fault::stop];
  if (context.question.network.size() < stops + 2) {
    ProofContext::fail_premise(fmt::format(
        "with {} the proof needs at least {} processes, so that two are left to disagree",
        counted(stops, "stop"), stops + 2));
  }
  return RoundsProof(context).run();
}

}  // namespace ringbound
