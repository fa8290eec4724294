#pragma once

#include <nlohmann/json.hpp>

#include "adversary/pasting/attack.hpp"
#include "trace/json.hpp"

namespace ringbound {

// Passes the adversary's events on to a trace, and fills in the trace's `pastes`, `open` and
// `bound`.
class PastingTrace final : public Audience {
 public:
  PastingTrace(const Setup& setup, EventSink& trace, Json& closing)
      : events_(trace), rejected_(*setup.algorithm), closing_(closing) {}

  EventSink& events() override { return events_; }
  EventSink* rejected_events() override;
  void pasted(const StagedPaste& paste) override;

  void finish(const Attack& attack);

 private:
  struct Forwarder final : EventSink {
    explicit Forwarder(EventSink& target) : trace(target) {}
    void begin(const Ring& ring) override;
    void record(const Event& event) override { trace.record(event); }

    EventSink& trace;
    std::size_t ring_size = 0;
  };

  struct Collector final : EventSink {
    explicit Collector(const Algorithm& source) : algorithm(source) {}
    void record(const Event& event) override;

    const Algorithm& algorithm;
    Json events = Json::array();
  };

  Forwarder events_;
  Collector rejected_;
  Json& closing_;
};

}  // namespace ringbound
