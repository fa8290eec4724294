#include "api/pasting_trace.hpp"

#include "model/pasting_bound.hpp"
#include "trace/event_json.hpp"

namespace ringbound {

void PastingTrace::Collector::record(const Event& event) {
  std::string text;
  append_event(text, algorithm, event);
  events.push_back(Json::parse(text));
}

EventSink* PastingTrace::rejected_events(std::size_t ring_size) {
  if (ring_size > largest_ring_with_rejected_events) {
    return nullptr;
  }
  rejected_.events = Json::array();
  return &rejected_;
}

void PastingTrace::pasted(const TracedPaste& paste) {
  if (events().truncated()) {
    return;
  }
  Json json{{"first", number(paste.first)}, {"length", paste.length},
            {"edge", number(paste.edge)},   {"quota", quota(paste.length)},
            {"stages", paste.stages},       {"kept", trial_json(paste.trials.kept)}};
  if (paste.trials.rejected) {
    json["rejected"] = trial_json(*paste.trials.rejected);
    if (!rejected_.events.is_null()) {
      json["rejected"]["events"] = std::move(rejected_.events);
    }
  }
  closing_["pastes"].push_back(std::move(json));
}

void PastingTrace::finish(const Attack& attack) {
  const Counts& open = attack.outcome.open;
  closing_["open"] = {{"edge", attack.ids.size() - 1},
                      {"events", open.events},
                      {"sent", open.sent},
                      {"delivered", open.delivered}};
  if (attack.bound) {
    closing_["bound"] = *attack.bound;
  }
  closing_.emplace("pastes", Json::array());
}

}  // namespace ringbound
