#include "trace/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/message_log.hpp"
#include "trace/field.hpp"
#include "trace/gaps.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

constexpr std::size_t longest_name = 80;

// The message of a duplicate stays in its place.
std::optional<Flight> take_message(MessageLog<Flight>& in_flight, const TraceEvent& event) {
  if (!event.has_message()) {
    return std::nullopt;
  }
  const std::optional<Action> delivery = in_flight.delivery_of(event.message);
  if (!delivery || delivery->process != event.process) {
    throw Malformed(fmt::format("event {} {} message {}, which is not on its way to process {}",
                                event.index, verb_for_message(event.kind), number(event.message),
                                number(event.process)));
  }
  return event.kind == ActionKind::duplicate ? in_flight[delivery->channel()][delivery->place]
                                             : in_flight.take(*delivery);
}

void add_sends(MessageLog<Flight>& in_flight, const Ring& ring, const TraceEvent& event) {
  for (const TraceSend& send : event.sends) {
    if (number(send.message) != in_flight.sent()) {
      throw Malformed(fmt::format("event {} sends message {}, where message {} comes next",
                                  event.index, number(send.message), in_flight.sent()));
    }
    if (!ring.has_link(event.process, send.port)) {
      throw Malformed(fmt::format("event {} sends on port {}, at which process {} has no edge",
                                  event.index, number(send.port), number(event.process)));
    }
    const Channel channel = ring.channel_from(event.process, send.port);
    in_flight.add(channel) = {send.message,  event.index,
                              event.process, ring.way_of(event.process, send.port),
                              channel,       send.body};
  }
}

void drop_messages_to_stopped(MessageLog<Flight>& in_flight, const Trace& trace,
                              const TraceEvent& event) {
  const auto empty_channels = [&](Position position) {
    while (trace.has_stopped(position, event.index + 1) && in_flight.inbox(position).messages > 0) {
      in_flight.take(Action::deliver(channel_into(position, in_flight.busy_ports(position)[0])));
    }
  };
  empty_channels(event.process);
  for (const TraceSend& send : event.sends) {
    empty_channels(receiver_of(trace.ring.channel_from(event.process, send.port)));
  }
}

void advance(ProcessSnapshot& process, const TraceEvent& event) {
  if (event.is_on_the_way()) {
    return;
  }
  process.timer = event.timer;
  if (ends_a_process(event.kind)) {
    process.crashed = true;
    process.alarms.clear();
    return;
  }
  process.state = event.state;
  if (event.output) {
    process.output = event.output;
  }
  if (event.decision.is_made()) {
    process.decision = event.decision;
  }
  if (event.kind == ActionKind::tick) {
    process.alarms.erase(event.round.value_or(0));
  }
  process.alarms.insert(event.alarms.begin(), event.alarms.end());
}

}  // namespace

std::vector<Flight> visit_range(const Trace& trace, EventRange range, Limits& limits,
                                const RangeVisitor& visitor) {
  MessageLog<Flight> in_flight(trace.ring);
  in_flight.index_by_number();
  trace.events.visit(limits, [&](const TraceEvent& event) {
    if (event.index >= range.end) {
      return false;
    }
    const std::optional<Flight> message = take_message(in_flight, event);
    add_sends(in_flight, trace.ring, event);
    if (!trace.stops.empty()) {
      drop_messages_to_stopped(in_flight, trace, event);
    }
    return event.index < range.first || visitor(event, message);
  });
  std::vector<Flight> rest;
  for (const Fifo<Flight>& channel : in_flight.channels()) {
    for (std::size_t place = 0; place < channel.size(); ++place) {
      rest.push_back(channel[place]);
    }
  }
  std::ranges::sort(rest, {}, &Flight::number);
  return rest;
}

Snapshot snapshot_at(const Trace& trace, std::uint64_t step, Limits& limits) {
  Snapshot snapshot{.step = step};
  snapshot.processes.resize(trace.ring.size());
  snapshot.in_flight =
      visit_range(trace, {0, step}, limits, [&](const TraceEvent& event, const auto& /*message*/) {
        advance(snapshot.processes[number(event.process)], event);
        snapshot.round = event.round;
        return true;
      });
  for (const Gap& gap : gaps_of(trace, limits)) {
    if (step <= gap.until) {
      snapshot.open_edges.insert(gap.edge);
    }
  }
  if (const TraceClasses* classes = classes_in(trace, snapshot.round.value_or(0))) {
    for (std::size_t index = 0; index < trace.ring.size(); ++index) {
      snapshot.processes[index].class_number = classes->of[index];
    }
  }
  return snapshot;
}

const TraceClasses* classes_in(const Trace& trace, Round round) {
  const auto later = std::ranges::upper_bound(trace.classes, round, {}, &TraceClasses::from_round);
  return later == trace.classes.begin() ? nullptr : &*std::prev(later);
}

std::string title_of(const Trace& trace) {
  return fmt::format("{}{} on {} {} of {}", shortened(trace.setup.name, longest_name),
                     trace.setup.learn_min ? " with --learn-min" : "",
                     trace.setup.is_anonymous() ? "an anonymous" : "a", trace.ring.noun(),
                     trace.ring.size());
}

std::vector<std::string> conditions_of(const Trace& trace) {
  std::vector<std::string> conditions;
  if (!trace.setup.task_name.empty()) {
    conditions.push_back("task " + shortened(trace.setup.task_name, longest_name));
  }
  std::vector<std::string> budget;
  for (const Fault fault : enumerators<Fault>()) {
    if (const auto most = trace.setup.faults.of_each_kind[fault]; most > 0) {
      budget.push_back(fmt::format("{}={}", name_of(fault), most));
    }
  }
  if (!budget.empty()) {
    conditions.push_back(fmt::format("fault budget {}", fmt::join(budget, ", ")));
  }
  if (trace.setup.capacity != unlimited) {
    conditions.push_back(fmt::format("capacity {}", trace.setup.capacity));
  }
  return conditions;
}

}  // namespace ringbound
