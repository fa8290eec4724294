#include "model/execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/task.hpp"
#include "support/platform.hpp"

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

}  // namespace

Execution::Execution(const Setup& setup, Ring ring, Choices& choices, EventSink* sink)
    : wiring_(ring.wiring()),
      setup_(setup),
      rules_(setup.rules.on(ring)),
      shared_ring_(std::make_shared<const Network>(std::move(ring))),
      ring_(*shared_ring_),
      choices_(choices),
      sink_(sink),
      stepper_(setup, ring_, choices),
      measures_bits_(setup.cost.kind() == Cost::Kind::bits),
      measures_(measures_bits_ || setup.cost.is_time()),
      clock_(ring_.initiator_count(), setup.can_be_woken()) {
  check_ids_are_allowed(setup, ring_.ids);
  if (ring_.is_graph()) {
    require_fit_for_graphs(setup);
  }
  if (sink_ != nullptr) {
    sink_->begin(ring_);
  }
  processes_.reserve(ring_.size());
  for (std::size_t index = 0; index < ring_.size(); ++index) {
    processes_.push_back(stepper_.fresh_process(ring_, position_at(index)));
    if (rules_.asks_for_agreement()) {
      refuse_if(ring_.inputs.empty(), fmt::format("the task {} needs inputs", setup.task_name));
      agreement_.add_input(setup, processes_.back());
    }
  }
}

void Execution::attend_to(ActionKind kind, Position position, const Envelope* delivered) {
  const Effects& effects = stepper_.effects();
  const Process& after = process(position);
  if (sink_ != nullptr) {
    sink_->record({kind, position, delivered, stepper_.current_round(), stepper_.sends(),
                   counts_.next_message(), effects, after, ring_.is_graph()});
  }
  counts_.coins += effects.coins.size();
  if (effects.decided) {
    after.add_to(counts_.decisions);
  }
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

// The rules leave out a process that has stopped, whatever it has decided.
void Execution::recount_decisions() {
  counts_.decisions = {};
  agreement_.forget_decisions();
  for (std::size_t index = 0; index < processes_.size(); ++index) {
    const Process& process = processes_[index];
    if (!process.crashed && process.decision != RawId::unset) {
      process.add_to(counts_.decisions);
    }
    if (!process.crashed && process.has_decided_a_value() && rules_.asks_for_agreement()) {
      judge_decided_value(position_at(index));
    }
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

// Most steps have no effect but their sends, so they are counted and measured together, from the
// queue. The step that ends the loop is finished as any other.
void Execution::deliver_oldest(Fifo<Envelope>& in_flight, std::uint64_t most,
                               const Limits& limits) {
  const bool is_watched = sink_ != nullptr || rules_.max_messages != unlimited;
  const std::uint64_t old =
      measures_ ? clock_.old_after_tick(counts_.sent, in_flight.size()) : in_flight.size();
  const std::uint64_t last = counts_.delivered + (is_watched ? 1 : std::min(most, old));
  const bool outgrows_cache = processes_.size() > 1 << 15;
  const Envelope* next = nullptr;
  try {
    for (;;) {
      next = &in_flight.pop_in_place();
      const Position position = receiver_of(next->channel);
      stepper_.step(processes_[number(position)], position,
                    {Handler::receive, port_of(next->channel), &next->body});
      if (stepper_.has_effects() || in_flight.popped() == last || limits.stopped()) {
        break;
      }
      for (Send& send : stepper_.sends()) {
        const Channel channel = wiring_.channel_from(position, send.port);
        const MessageNumber message{in_flight.pushed()};
        in_flight.push_in_place().fill(message, channel, std::move(send.body));
      }
      if (outgrows_cache) [[unlikely]] {
        prefetch_for(in_flight);
      }
    }
  } catch (Error& error) {
    count_usual_steps(in_flight);
    error.step = failed_step(ActionKind::deliver, receiver_of(next->channel), next);
    throw;
  }
  count_usual_steps(in_flight);
  finish_step(ActionKind::deliver, receiver_of(next->channel), next,
              [&](Channel /*any*/) -> Envelope& { return in_flight.push_in_place(); });
}

void Execution::count_usual_steps(const Fifo<Envelope>& in_flight) {
  const std::uint64_t steps = in_flight.popped() - counts_.delivered - 1;
  if (steps > 0) {
    for (const auto sent : in_flight.last(to_size(in_flight.pushed() - counts_.sent))) {
      if (measures_bits_ && !sent.empty()) {
        bits_ += setup_.algorithm->total_bits({&sent[0].body, sent.size(), sizeof(Envelope)},
                                              ring_.size());
      }
    }
    if (measures_) {
      clock_.note_old_deliveries(steps);
    }
  }
  counts_.events += steps;
  counts_.delivered = in_flight.popped();
  counts_.sent = in_flight.pushed();
}

void Execution::take_unusual(ActionKind kind, Position position, const Envelope* message,
                             const std::function<Envelope&(Channel)>& post) {
  Process& process = processes_[number(position)];
  counts_.faults += fault_spent_by(kind) ? 1 : 0;
  if (runs_a_handler(kind)) {
    counts_.delivered += message != nullptr ? 1 : 0;
    counts_.gained += message != nullptr ? 1 : 0;
    return step(kind, position,
                message != nullptr
                    ? abi::Call{Handler::receive, port_of(message->channel), &message->body}
                    : abi::Call{Handler::timeout},
                message, post);
  }
  note_time(kind, process.must_start(), message);
  std::vector<Send> sends;
  if (ends_a_process(kind)) {
    process.end(kind);
    if (process.decision != RawId::unset || process.has_decided_a_value()) {
      recount_decisions();
    }
  } else if (kind == ActionKind::lose) {
    --counts_.gained;
  } else {
    sends.push_back({message->body, opposite(port_of(message->channel))});
  }
  if (sink_ != nullptr) {
    sink_->record({kind, position, message, stepper_.current_round(), sends, counts_.next_message(),
                   Effects(), process, ring_.is_graph()});
  }
  for (Send& send : sends) {
    const Channel onward = wiring_.channel_from(position, send.port);
    post(onward) = {std::move(send.body), counts_.next_message(), onward};
    ++counts_.passed;
  }
  ++counts_.events;
}

void Execution::judge_invariant(std::span<const Envelope* const> in_flight) {
  judge_by_task(TaskFunction::invariant, in_flight);
}

void Execution::judge_by_task(TaskFunction function, std::span<const Envelope* const> in_flight) {
  if (violation_) {
    return;
  }
  std::vector<ProcessView> views;
  for (std::size_t index = 0; index < processes_.size(); ++index) {
    views.push_back(view_of(processes_[index], ring_, position_at(index)));
  }
  for (const Envelope* envelope : in_flight) {
    views[number(receiver_of(envelope->channel))]
        .incoming[number(port_of(envelope->channel))]
        .push_back(&envelope->body);
  }
  const Judgement judgement =
      setup_.task->judge(function, *setup_.algorithm, ring_.channels, views);
  if (!judgement.holds) {
    const bool is_end = function == TaskFunction::at_end;
    report({.kind = is_end ? ViolationKind::at_end : ViolationKind::invariant,
            .message = fmt::format("{}{}{}",
                                   is_end ? "the execution ends, and the task's at_end is false"
                                          : "after this step the task's invariant is false",
                                   judgement.text.empty() ? "" : ": ", judgement.text),
            .event = counts_.events - 1,
            .last_fields = last_fields(*this)});
  }
}

std::string Execution::name_process(Position position) const {
  return fmt::format("process {} (id {})", number(position), number(process(position).id));
}

FailedStep Execution::failed_step(ActionKind kind, Position position,
                                  const Envelope* delivered) const {
  FailedStep step{
      number(position), counts_.events,
      std::array{"start", "wake", "receive", "tick", "timeout"}.at(number(handler_of(kind)))};
  step.action = name_of(kind);
  step.id = number(process(position).id);
  if (delivered != nullptr) {
    step.handling = {number(delivered->number), port_of(delivered->channel), {}};
    step.handling->body.numbers_ports = ring_.is_graph();
    setup_.algorithm->write_message(delivered->body, step.handling->body);
  }
  return step;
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
    judge_by_task(TaskFunction::at_end, {});
  } else if (rules_.asks_for_agreement()) {
    judge_all_decided("the execution ends");
  }
  if (violation_) {
    violation_->event = counts_.events - 1;
  }
}

Costs Execution::costs() const {
  return {counts_.sent, clock_.last_delivery(), bits_, stepper_.own_costs()};
}

std::vector<SharedTaskData> Execution::outputs() const {
  std::vector<SharedTaskData> outputs;
  if (std::ranges::any_of(processes_,
                          [](const Process& one) { return one.task && one.task->output; })) {
    std::ranges::transform(processes_, std::back_inserter(outputs), &Process::task);
  }
  return outputs;
}

std::vector<Position> Execution::leaders() const {
  std::vector<Position> leaders;
  for (std::size_t index = 0; index < processes_.size(); ++index) {
    if (processes_[index].is_leader() && !processes_[index].crashed) {
      leaders.push_back(position_at(index));
    }
  }
  return leaders;
}

}  // namespace ringbound
