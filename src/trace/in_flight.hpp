#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "trace/event_store.hpp"

namespace ringbound {

struct Flight {
  MessageNumber message{};
  std::uint64_t sent_at = 0;  // An event index.
  Position sender{};
  Port side =
      Port::right;  // Towards the next position or the one before, whatever its port's name.
  Channel channel{};
  std::string body;
};

// The messages that a trace has sent and not yet delivered, as its events go by.
class InFlight {
 public:
  explicit InFlight(const Ring& ring) : ring_(ring) {}

  // Returns the message that the event delivers. Throws Malformed if the event does not fit, which
  // cannot happen in a trace that was read as coherent.
  std::optional<Flight> apply(const TraceEvent& event);

  const std::map<MessageNumber, Flight>& messages() const { return messages_; }
  std::uint64_t sent() const { return sent_; }

 private:
  Flight deliver(const TraceEvent& event);

  const Ring& ring_;
  std::map<MessageNumber, Flight> messages_;
  std::uint64_t sent_ = 0;
};

}  // namespace ringbound
