#include "trace/summary.hpp"

#include <algorithm>

#include "trace/causality.hpp"

namespace ringbound {
namespace {

void count(Summary& summary, const Ring& ring, const TraceEvent& event) {
  ++summary.events_of[event.kind];
  if (event.kind == ActionKind::stop) {
    std::erase(summary.leaders, event.process);
  }
  if (!event.runs_handler()) {
    return;
  }
  const bool delivers = event.delivers();
  ProcessTraffic& process = summary.by_process[number(event.process)];
  process.sent += event.sends.size();
  process.received += delivers ? 1 : 0;
  summary.sent += event.sends.size();
  summary.delivered += delivers ? 1 : 0;
  for (const TraceSend& send : event.sends) {
    EdgeTraffic& edge =
        summary.by_edge[number(ring.edge_of(ring.channel_from(event.process, send.port)))];
    ++(ring.way_of(event.process, send.port) == Port::right ? edge.rightward : edge.leftward);
  }
  if (event.output) {
    summary.outputs[event.process] = *event.output;
  }
  if (event.decision.elects) {
    summary.leaders.push_back(event.process);
  }
  if (event.index == 0 || delivers || event.decision.is_made() || event.output_is_final) {
    summary.rounds = event.round;
  }
}

// A file need not say so, and then only a process that was woken shows it.
bool can_be_woken(const Trace& trace, Limits& limits) {
  bool seen = trace.has_wake;
  trace.events.visit(limits, [&](const TraceEvent& event) {
    seen = seen || (event.woken && !trace.ring.is_passive(event.process));
    return !seen;
  });
  return seen;
}

// Follows the messages to processes that stop, and gives those that vanish with each event.
class VanishingMessages {
 public:
  explicit VanishingMessages(const Trace& trace) : trace_(trace) {}

  std::vector<MessageNumber> after(const TraceEvent& event) {
    std::vector<MessageNumber> vanished;
    if (trace_.stops.empty()) {
      return vanished;
    }
    std::set<MessageNumber>& own = awaited_[event.process];
    if (removes_a_message(event.kind)) {
      own.erase(event.message);
    } else if (event.kind == ActionKind::stop) {
      vanished.assign(own.begin(), own.end());
    }
    for (const TraceSend& send : event.sends) {
      const Position receiver = receiver_of(trace_.ring.channel_from(event.process, send.port));
      if (trace_.has_stopped(receiver, event.index)) {
        vanished.push_back(send.message);
      } else {
        awaited_[receiver].insert(send.message);
      }
    }
    return vanished;
  }

 private:
  const Trace& trace_;
  std::map<Position, std::set<MessageNumber>> awaited_;
};

}  // namespace

Summary summarise(const Trace& trace, Limits& limits) {
  Summary summary{.longest_chain = longest_causal_chain(trace, limits)};
  Clock clock(trace.ring.initiator_count(), can_be_woken(trace, limits));
  summary.by_process.resize(trace.ring.size());
  summary.by_edge.resize(trace.ring.graph ? trace.ring.graph->edges.size() : trace.ring.size());
  std::vector<bool> started = trace.ring.passive;
  started.resize(trace.ring.size());
  std::uint64_t numbered = 0;
  std::uint64_t removed = 0;
  VanishingMessages vanishing(trace);
  trace.events.visit(limits, [&](const TraceEvent& event) {
    if (event.round) {
      clock.set_round(*event.round);
    }
    clock.note(event.kind, !started[number(event.process)], event.message, numbered,
               numbered - removed);
    if (event.runs_handler()) {
      started[number(event.process)] = true;
    }
    numbered += event.sends.size();
    removed += removes_a_message(event.kind) ? 1 : 0;
    for (const MessageNumber message : vanishing.after(event)) {
      clock.note_vanished(message);
      ++removed;
    }
    count(summary, trace.ring, event);
    return true;
  });
  summary.time = clock.last_delivery();
  std::ranges::sort(summary.leaders);
  return summary;
}

}  // namespace ringbound
