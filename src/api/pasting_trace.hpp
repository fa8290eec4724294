#pragma once

#include <nlohmann/json.hpp>

#include "adversary/pasting/evidence.hpp"
#include "trace/json.hpp"

namespace ringbound {

// Passes the adversary's events on to a trace, and fills in the trace's `pastes`, `open` and
// `bound`.
class PastingTrace final : public PasteObserver {
 public:
  PastingTrace(const Setup& setup, EventSink& trace, Json& closing)
      : PasteObserver(trace), rejected_(*setup.algorithm), closing_(closing) {}

  EventSink* rejected_events(std::size_t ring_size) override;
  void pasted(const TracedPaste& paste) override;

  void finish(const Attack& attack);

 private:
  struct Collector final : EventSink {
    explicit Collector(const Algorithm& source) : algorithm(source) {}
    void record(const Event& event) override;

    const Algorithm& algorithm;
    Json events;  // Null unless they are being collected.
  };

  Collector rejected_;
  Json& closing_;
};

}  // namespace ringbound
