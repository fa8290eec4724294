// The JSON text of events, states and messages. It is appended directly, since building a tree for
// each of millions of events would take most of the time.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "model/event.hpp"

namespace ringbound {

void append_state(std::string& out, const Algorithm& algorithm, const Object& state);
void append_message(std::string& out, const Algorithm& algorithm, const Object& message);
void append_event(std::string& out, const Algorithm& algorithm, const Event& event);

// Adds each event to a list.
class EventCollector final : public EventSink {
 public:
  EventCollector(const Algorithm& algorithm, nlohmann::ordered_json& events)
      : algorithm_(algorithm), events_(events) {}
  void record(const Event& event) override;

 private:
  const Algorithm& algorithm_;
  nlohmann::ordered_json& events_;
};

}  // namespace ringbound
