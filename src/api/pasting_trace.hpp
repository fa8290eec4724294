#pragma once

#include <nlohmann/json.hpp>

#include "adversary/pasting/evidence.hpp"
#include "trace/event_json.hpp"
#include "trace/json.hpp"

namespace ringbound {

// Passes the adversary's events on to a trace, and fills in the trace's `pastes`, `open` and
// `bound`.
class PastingTrace final : public PasteObserver {
 public:
  PastingTrace(const Setup& setup, EventSink& trace, Json& closing)
      : PasteObserver(trace), collector_(*setup.algorithm, rejected_), closing_(closing) {}

  EventSink* rejected_events(std::size_t ring_size) override;
  void pasted(const TracedPaste& paste) override;

  void finish(const Attack& attack);

 private:
  Json rejected_;  // The events of a rejected trial. Null unless they are being collected.
  EventCollector collector_;
  Json& closing_;
};

}  // namespace ringbound
