// Every way in which a user's code can fail to return leads back to its lane's exit point.
#pragma once

#include <csignal>

namespace ringbound::native {

// Makes a thread look at its lane's sentence. Ignored by default, so a late one does no harm.
inline constexpr int summons_signal = SIGURG;

void set_traps();

}  // namespace ringbound::native
