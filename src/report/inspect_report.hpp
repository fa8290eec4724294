// The three things that `inspect` shows.
#pragma once

#include <memory>
#include <optional>

#include "report/report.hpp"
#include "trace/selection.hpp"
#include "trace/summary.hpp"

namespace ringbound {

void describe_summary(Report& report, const Trace& trace, const Summary& summary);
void describe_snapshot(Report& report, const Trace& trace, const Snapshot& snapshot);
Listing list_events(std::shared_ptr<const Trace> trace, EventRange range,
                    std::optional<Position> process);

// These two are shared by the events and the snapshot.
Json flight_json(const Ring& ring, const Flight& flight);
void add_decision(Json& json, const Decision& decision);

}  // namespace ringbound
