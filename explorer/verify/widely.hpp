// A verdict on small ids and perfect timers is easily had by a wrong algorithm. So where those
// hold, two more searches follow, which answer only for what they have finished.
#pragma once

#include <cstdint>

#include "explorer/verify/verify.hpp"

namespace ringbound {

// As verify(). If id values are read and the question leaves them open, it also tries the wide id
// sets, and leaves out those that take too long. Then it lets up to `early_timers` fire early, and
// looks there for every violation but a livelock and too many messages. The costs stay those with
// no early timer.
Verification verify_widely(const Setup& setup, const Question& question, std::uint16_t early_timers,
                           Limits& limits);

}  // namespace ringbound
