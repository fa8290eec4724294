#pragma once

#include <nlohmann/json.hpp>

#include "trace/trace.hpp"

namespace ringbound {

// Where each send goes, which edges are held open and where a graph's nodes lie, so that the page
// need not know the rules. script/network.js has the keys.
nlohmann::json layout_json(const Trace& trace, Limits& limits);

}  // namespace ringbound
