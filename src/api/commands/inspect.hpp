#pragma once

#include <memory>
#include <variant>

#include "api/options/part_options.hpp"
#include "trace/summary.hpp"

namespace ringbound {

struct InspectRequest {
  static constexpr CommandInfo info{"inspect", "Show a trace's summary, events or configurations",
                                    "hs.json --events 0..20"};
  void declare(Options& options);

  std::string path;
  PartOptions part;
  std::optional<std::size_t> process;
};

struct ChosenEvents {
  EventRange range;
  std::optional<Position> process;
};

struct Inspection {
  std::shared_ptr<const Trace> trace;
  std::variant<Summary, Snapshot, ChosenEvents> part;
};

Inspection answer(const InspectRequest& request, Limits& limits);

}  // namespace ringbound
