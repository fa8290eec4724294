#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/message_log.hpp"
#include "support/error.hpp"

namespace ringbound {

// An execution as a search has found it, for the plain model to run.
struct Script {
  struct Step {
    Action action;
    std::vector<std::uint64_t> coins;
  };

  std::vector<Step> steps;
  // For a livelock: the step that would come again after the last.
  std::optional<std::size_t> loop;
  // Set if the last step's handler fails.
  std::optional<Error> error;
};

// Finds the places of messages for a caller who knows them only by labels of its own.
class LabelledMessages {
 public:
  explicit LabelledMessages(const Ring& ring) : ring_(ring), in_flight_(ring) {}

  void send(Position sender, Port port, std::uint64_t label) {
    in_flight_.add(ring_.channel_from(sender, port)).label = label;
  }

  // The action of that kind on the oldest message with that label. On a FIFO channel it is at
  // `fifo_place`.
  Action take(ActionKind kind, Channel channel, std::uint64_t label, std::size_t fifo_place = 0);

 private:
  struct Labelled {
    MessageNumber number;
    std::uint64_t label;
  };

  const Ring& ring_;
  MessageLog<Labelled> in_flight_;
};

}  // namespace ringbound
