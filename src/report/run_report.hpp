#pragma once

#include "model/schedules/run.hpp"
#include "report/report.hpp"

namespace ringbound {

// Sets `leaders`, and adds a line on the leader if there is just one.
void describe_leaders(Report& report, std::span<const RawId> ids,
                      std::span<const Position> leaders);

// Adds what one execution did: `ids`, `sent`, `leaders`, `rounds` and `observed`.
void describe_run(Report& report, const Ring& ring, const RunResult& result);

// Sets `costs`, and adds lines on time and bits. The bits may not be known.
void describe_costs(Report& report, std::uint64_t messages, std::uint64_t time,
                    std::optional<std::uint64_t> bits);

}  // namespace ringbound
