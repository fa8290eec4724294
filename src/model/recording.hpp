#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "model/event.hpp"

namespace ringbound {

// Keeps an execution until it is known whether it is the one to show. It cannot simply be run
// again then: an algorithm with hidden state would do something else.
class Recording final : public EventSink {
 public:
  void begin(const Ring& ring) override {
    ring_ = ring;
    events_.clear();
  }

  void record(const Event& event) override {
    events_.push_back({event.kind, event.process,
                       event.delivered != nullptr ? std::optional(*event.delivered) : std::nullopt,
                       event.round, std::vector(event.sends.begin(), event.sends.end()),
                       event.first_send, event.effects, event.after});
  }

  bool has_begun() const { return !ring_.ids.empty(); }
  const Ring& ring() const { return ring_; }
  std::uint64_t size() const { return events_.size(); }

  void play_to(EventSink& sink) const {
    sink.begin(ring_);
    for (const Kept& kept : events_) {
      sink.record({kept.kind, kept.process, kept.delivered ? &*kept.delivered : nullptr, kept.round,
                   kept.sends, kept.first_send, kept.effects, kept.after, ring_.is_graph()});
    }
  }

 private:
  struct Kept {
    ActionKind kind;
    Position process;
    std::optional<Envelope> delivered;
    std::optional<Round> round;
    std::vector<Send> sends;
    MessageNumber first_send;
    Effects effects;
    Process after;
  };

  Ring ring_;
  std::deque<Kept> events_;
};

}  // namespace ringbound
