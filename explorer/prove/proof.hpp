// What a method of proof for every ring size is given, and what it gives back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explorer/verify/plan.hpp"
#include "explorer/verify/witness.hpp"
#include "support/limits.hpp"

namespace ringbound {

// That no execution, on an oriented ring of any size, breaks one of `setup.rules.checked`.
struct Claim {
  const Setup& setup;
  Channels channels = Channels::fifo;

  // A method proves nothing unless these are within its Premises, with all that it has observed.
  Circumstances circumstances(Features observed = {}) const {
    observed.add_if(setup.is_anonymous(), Feature::id);  // No method covers a ring without ids.
    return circumstances_of(setup, {{.channels = channels}}, observed);
  }
};

inline constexpr std::string_view out_of_work = "it needs more work than --search-time allows";

// A method is a function `Proof (const Claim&, Limits&)`. It does not throw because a handler does:
// that is a reason. When the limits stop it, it returns what it has, or throws Interruption.
struct Proof {
  // Each holds for every n from 1 on, also in executions that go on past another broken rule. If
  // there is any, no handler ever fails. It may have kinds that the claim does not ask about.
  ViolationKinds ruled_out;
  // Those of `ruled_out` that are ruled out on unordered channels too.
  ViolationKinds ruled_out_unordered;
  std::vector<std::string> why;       // A few plain sentences, each with its full stop.
  std::optional<MessageBound> bound;  // No execution sends more.
  Features observed;

  // Why the rest is not proved: a clause in lower case, without a full stop.
  std::string reason;
  // Where the proof failed: rings of real ids that are worth a search, and an execution that may
  // break a rule. Neither is believed until it has been run.
  std::vector<std::vector<RawId>> suspect_rings;
  std::optional<Witness> witness;
};

}  // namespace ringbound
