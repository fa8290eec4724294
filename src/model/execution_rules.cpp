// The members of Execution that apply the rules, and say how one was broken.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/execution.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

Violation two_leaders(const Execution& execution) {
  const std::vector<Position> leaders = execution.leaders();
  return {ViolationKind::two_leaders,
          fmt::format("{} and {} are both leaders", execution.name_process(leaders[0]),
                      execution.name_process(leaders[1])),
          leaders};
}

bool falls_short(const Process& process, const Specification& rules) {
  Tally alone;
  process.add_to(alone);
  return !process.crashed && alone.falls_short_of(rules.everyone);
}

Violation disagreement(const Execution& execution) {
  if (execution.leaders().empty()) {
    return {ViolationKind::disagreement, "processes follow, but no process is the leader"};
  }
  const Position leader = execution.leaders().front();
  const auto processes = execution.processes();
  const RawId elected = execution.process(leader).id;
  const auto dissenter = std::ranges::find_if(processes, [&](const Process& process) {
    return process.decision == RawId::unset ? falls_short(process, execution.setup().rules)
                                            : process.decision != elected;
  });
  const Position position = position_at(dissenter - processes.begin());
  const std::string deed = dissenter->decision == RawId::unset
                               ? "never learns of it, though others follow"
                               : fmt::format("follows id {}", number(dissenter->decision));
  return {ViolationKind::disagreement,
          fmt::format("{} is the leader, but {} {}", execution.name_process(leader),
                      execution.name_process(position), deed),
          {leader, position}};
}

Violation wrong_winner(const Execution& execution) {
  const auto id_of = [&](Position position) { return execution.process(position).id; };
  const Position leader = execution.setup().rules.winner == Winner::largest
                              ? std::ranges::min(execution.leaders(), {}, id_of)
                              : std::ranges::max(execution.leaders(), {}, id_of);
  return {ViolationKind::wrong_winner,
          fmt::format("{} is the leader, but the {} id should win", execution.name_process(leader),
                      name_of(execution.setup().rules.winner)),
          {leader}};
}

std::vector<LastFields> last_fields(const Execution& execution) {
  constexpr std::size_t most_shown = 32;
  std::vector<LastFields> shown;
  const auto processes = execution.processes();
  for (const Process& process : processes.first(std::min(most_shown, processes.size()))) {
    LastFields& last = shown.emplace_back(
        LastFields{process.id, {}, process.task, process.crashed, process.has_stopped});
    last.fields.numbers_ports = execution.ring().is_graph();
    execution.setup().algorithm->write_state(process.state, last.fields);
  }
  return shown;
}

Violation undecided(const Execution& execution) {
  const Specification& rules = execution.setup().rules;
  const auto processes = execution.processes();
  const auto first =
      std::ranges::find_if(processes, [&](const Process& one) { return falls_short(one, rules); });
  const Position position = position_at(first - processes.begin());
  return {
      .kind = ViolationKind::undecided,
      .message = fmt::format(
          "the execution ends and {} {}, against --everyone {}", execution.name_process(position),
          first->has_lost ? "has lost but follows nobody" : "has neither lost nor followed",
          name_of(rules.everyone)),
      .processes = {position},
      .last_fields = last_fields(execution)};
}

std::vector<WaitingProcess> still_waiting(const Execution& execution, const Violation& violation) {
  constexpr std::array ends{ViolationKind::no_leader,    ViolationKind::undecided,
                            ViolationKind::disagreement, ViolationKind::wrong_winner,
                            ViolationKind::at_end,       ViolationKind::deadlock};
  std::vector<WaitingProcess> all;
  if (violation.last_fields.empty() && std::ranges::count(ends, violation.kind) == 0) {
    return all;
  }
  for (std::size_t index = 0; index < execution.processes().size(); ++index) {
    const Process& process = execution.processes()[index];
    if (process.started && !process.crashed) {
      std::optional<Waiting> waiting = waiting_in(*execution.setup().algorithm, process.state);
      if (!waiting) {
        break;  // The algorithm has handlers.
      }
      if (!waiting->has_halted || index < violation.last_fields.size()) {
        all.push_back({position_at(index), process.id, std::move(*waiting)});
      }
    }
  }
  return all;
}

Violation broken_task(const Execution& execution, TaskFunction function,
                      const Judgement& judgement) {
  const bool is_end = function == TaskFunction::at_end;
  return {.kind = is_end ? ViolationKind::at_end : ViolationKind::invariant,
          .message = fmt::format("{}{}{}",
                                 is_end ? "the execution ends, and the task's at_end is false"
                                        : "after this step the task's invariant is false",
                                 judgement.text.empty() ? "" : ": ", judgement.text),
          .event = execution.counts().events - 1,
          .last_fields = last_fields(execution)};
}

}  // namespace

void Execution::judge_effects(Position position) {
  const Effects& effects = stepper_.effects();
  if (violation_) {
    return;
  }
  if (effects.breach) {
    report({effects.breach->kind,
            fmt::format("{} {}", name_process(position), effects.breach->text),
            {position}});
  } else if (!rules_.allow_decisions(counts_.decisions)) {
    report(two_leaders(*this));
  } else if (effects.output_is_final && rules_.asks_for_agreement()) {
    judge_decided_value(position);
  }
}

void Execution::judge_decided_value(Position position) {
  if (const auto dissent =
          agreement_.add_decision(setup_, position, process(position), counts_.faults > 0)) {
    Violation violation{dissent->kind, name_process(position) + ' ' + dissent->text, {position}};
    if (dissent->other) {
      violation.message += ' ' + name_process(*dissent->other);
      violation.processes.push_back(*dissent->other);
    }
    report(std::move(violation));
  }
}

void Execution::judge_all_decided(const std::string& when) {
  const auto late = std::ranges::find_if(processes_, owes_a_decision);
  if (late == processes_.end() || !rules_.checks(ViolationKind::undecided)) {
    return;
  }
  const Position position = position_at(late - processes_.begin());
  report({.kind = ViolationKind::undecided,
          .message = fmt::format(
              "{} and {} has not decided{}", when, name_process(position),
              late->task->output ? "; it has an output, but only `decide` makes one final" : ""),
          .processes = {position},
          .event = std::max<std::uint64_t>(counts_.events, 1) - 1,
          .last_fields = last_fields(*this)});
}

void Execution::judge_invariant(Position acted,
                                const std::function<InvariantWatch::Incoming(Position)>& incoming) {
  if (violation_) {
    return;
  }
  visit_reached(acted, [&](Position reached) { invariant_.note_reached(reached); });
  const Judgement judgement = invariant_.judge({setup_, ring_, processes_, incoming}, acted);
  if (!judgement.holds) {
    report(broken_task(*this, TaskFunction::invariant, judgement));
  }
}

void Execution::judge_end_by_task() {
  std::vector<ProcessView> views;
  for (std::size_t index = 0; index < processes_.size(); ++index) {
    views.push_back(view_of(processes_[index], ring_, position_at(index)));
  }
  const Judgement judgement =
      setup_.task->judge(TaskFunction::at_end, *setup_.algorithm, ring_.channels, views);
  if (!judgement.holds) {
    report(broken_task(*this, TaskFunction::at_end, judgement));
  }
}

void Execution::report_excess(Position position) {
  if (!violation_) {
    report({ViolationKind::too_many_messages,
            fmt::format("{} brings the messages sent to {}, past the {} allowed",
                        name_process(position), counts_.sent, rules_.max_messages),
            {position}});
  }
}

void Execution::report(Violation violation) {
  if (!violation_) {
    violation.event = violation.event.value_or(counts_.events);
    violation.waiting = still_waiting(*this, violation);
    violation_ = std::move(violation);
  }
}

void Execution::judge_end() {
  RingReadiness ring{.is_quiet = counts_.in_flight() == 0};
  for (const Process& process : processes_) {
    ring.add(process.readiness({}));
  }
  // A deadlock that is not checked is no end.
  if (violation_ || (setup_.capacity != unlimited && !ring.has_ended())) {
    return;
  }
  Tally tally;
  std::vector<RawId> alive;
  for (const Process& process : processes_) {
    if (!process.crashed) {
      process.add_to(tally);
    }
    if (!process.crashed && rules_.winner != Winner::any) {
      alive.push_back(process.id);
    }
  }
  const auto less = [&](RawId first, RawId second) { return choices_.less(first, second); };
  const std::optional<ViolationKind> broken = rules_.judge_end(tally, alive, less);
  if (broken == ViolationKind::two_leaders) {
    report(two_leaders(*this));
  } else if (broken == ViolationKind::no_leader) {
    report({.kind = *broken,
            .message = "the execution ends and no process is the leader",
            .last_fields = last_fields(*this)});
  } else if (broken == ViolationKind::undecided) {
    report(undecided(*this));
  } else if (broken == ViolationKind::disagreement) {
    report(disagreement(*this));
  } else if (broken) {
    report(wrong_winner(*this));
  } else if (rules_.checks(ViolationKind::at_end)) {
    judge_end_by_task();
  } else if (rules_.asks_for_agreement()) {
    judge_all_decided("the execution ends");
  }
  if (violation_) {
    violation_->event = counts_.events - 1;
  }
}

}  // namespace ringbound
