// What the sentences of every argument are made of.
#pragma once

#include <span>
#include <string>

#include "model/argument.hpp"
#include "model/violation.hpp"
#include "support/limits.hpp"
#include "support/number_text.hpp"

namespace ringbound {

// Such as "3,7,1,5,2". A long list is cut short.
std::string ids_text(std::span<const RawId> ids);

// Such as "process 3 (id 7)".
std::string process_text(std::span<const RawId> ids, Position position);

// Such as "process 3" or "processes 0 to 3".
std::string processes_text(Interval processes);

// How an execution has ended.
struct Finale {
  std::uint64_t steps = 0;
  std::optional<Violation> violation = {};
  Stop stopped_by = Stop::none;
  std::vector<Position> leaders = {};
};

// The last step of an argument: `before`, and then a sentence on that end.
ArgumentStep final_step(const std::string& before, const Finale& finale,
                        std::span<const RawId> ids);

}  // namespace ringbound
