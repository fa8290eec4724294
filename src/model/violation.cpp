#include "model/violation.hpp"

#include <fmt/format.h>

namespace ringbound {

Violation livelock(std::uint64_t loop, std::uint64_t events) {
  return {.kind = ViolationKind::livelock,
          .message = fmt::format("events {} to {} lead back to the configuration before them, so "
                                 "the execution need never end",
                                 loop, events - 1),
          .event = events - 1,
          .loop = loop};
}

}  // namespace ringbound
