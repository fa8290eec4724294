#pragma once

#include <span>

#include "model/lemmas/active_rounds.hpp"
#include "trace/json.hpp"

namespace ringbound {

// Every row, as a report gives it.
Json active_rounds_json(const ActiveRounds& active_rounds);

// Adds `active_rounds` and, unless the ring is large, `classes` to the closing keys of a trace.
void add_order_keys(Json& closing, std::span<const RawId> ids, const ActiveRounds& active_rounds);

}  // namespace ringbound
