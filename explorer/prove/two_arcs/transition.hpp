#pragma once

#include <algorithm>
#include <vector>

#include "explorer/prove/two_arcs/certificate.hpp"

namespace ringbound::two_arcs {

struct Sent {
  MessageView view;
  std::vector<RawId> ids;  // In its body.
};

// One outcome of a step. The search adds to its results what the handlers know nothing of.
struct Transition {
  const ProcessView& before;
  const MessageView* received;  // Null for a start.
  HopsLeft hops_left;           // With counting.
  ProcessView after;
  std::vector<Sent> sent = {};

  bool is_first() const { return !before.process.started; }
  Tokens token() const { return received != nullptr ? received->token : Tokens(); }
};

inline bool names(const std::vector<RawId>& ids, RawId id) {
  return id != RawId::unset && std::ranges::find(ids, id) != ids.end();
}

}  // namespace ringbound::two_arcs
