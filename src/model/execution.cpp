#include "model/execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/platform.hpp"

namespace ringbound {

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
  judge_effects(position);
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

// Most steps have no effect but their sends, so they are counted and measured together, from the
// queue. The step that ends the loop is finished as any other.
void Execution::deliver_oldest(Fifo<Envelope>& in_flight, std::uint64_t most,
                               const Limits& limits) {
  const bool is_watched = sink_ != nullptr || rules_.max_messages != unlimited;
  const std::uint64_t old =
      measures_ ? clock_.old_after_tick(counts_.sent, in_flight.size()) : in_flight.size();
  constexpr std::uint64_t most_at_once = 1024;  // So that their sends are still in the cache.
  const std::uint64_t last =
      counts_.delivered + (is_watched ? 1 : std::min({most, old, most_at_once}));
  const bool outgrows_cache = processes_.size() > 1 << 15;
  in_flight.shrink_for(in_flight.size());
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
