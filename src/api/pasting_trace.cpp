#include "api/pasting_trace.hpp"

#include "model/pasting_bound.hpp"

namespace ringbound {

EventSink* PastingTrace::rejected_events(std::size_t ring_size) {
  if (ring_size > largest_ring_with_rejected_events) {
    return nullptr;
  }
  rejected_ = Json::array();
  return &collector_;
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
    if (!rejected_.is_null()) {
      json["rejected"]["events"] = std::move(rejected_);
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
