#pragma once

#include "model/rules.hpp"

namespace ringbound {

// Whether the user asked for this rule with a flag, so that a lemma check must report its breach.
constexpr bool is_extra_rule(ViolationKind kind) {
  return kind == ViolationKind::forbidden || kind == ViolationKind::too_many_messages ||
         kind == ViolationKind::wrong_winner;
}

}  // namespace ringbound
