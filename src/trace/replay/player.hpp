#pragma once

#include <memory>
#include <string>

#include "model/execution.hpp"
#include "trace/event_store.hpp"

namespace ringbound {

// The plain model, asynchronous or in rounds, led through the steps of a trace.
class Player {
 public:
  virtual ~Player() = default;

  // Throws Illegal if the model cannot take the step now.
  virtual void play(const TraceEvent& event) = 0;
  virtual bool quiescent() const = 0;
  virtual Execution& execution() = 0;

  // Remembers the configuration, and tells whether it has come back.
  virtual void mark() = 0;
  virtual bool is_at_mark() const = 0;

  // The edge that the last delivery crossed. Rounds have no open edge, and give none.
  virtual std::optional<Edge> last_edge() const { return std::nullopt; }
  virtual bool round_is_over() const { return true; }
  virtual std::optional<Round> last_eventful_round() const { return std::nullopt; }
};

std::unique_ptr<Player> make_player(bool in_rounds, const Setup& setup, const Ring& ring,
                                    Choices& choices, EventSink& sink);

}  // namespace ringbound
