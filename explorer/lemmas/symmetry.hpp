// The symmetry lemma (after Angluin): in the synchronous execution of a deterministic algorithm,
// equivalent processes stay in equal states. So where no process is alone in its class, there is no
// leader or there are several.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "model/lemmas/divergence.hpp"
#include "model/lemmas/round_by_round.hpp"
#include "model/order_equivalence.hpp"

namespace ringbound {

// How the execution on one ring went.
struct SymmetryRun {
  Ring ring;
  Classes classes;  // Empty if a limit was reached before they were known.
  Features observed;
  std::uint64_t leaders = 0;
  Position first_leader{};  // The lowest of those that are elected first.
  Round first_election = 0;
  Round last_election = 0;
  Round last_round = 0;
  std::uint64_t events_in_round_0 = 0;
  std::uint64_t events = 0;
  bool repeats = false;
  // A `require` that fails where ids repeat. It may rightly assume that they do not.
  std::optional<Violation> failed_requirement;
  std::optional<Divergence> divergence;
  std::optional<Violation> violation;  // The divergence, or RoundByRound::broken_rule().
  Stop stopped_by = Stop::none;

  bool is_final() const { return violation || stopped_by != Stop::none; }
  // The classes are all of one size. Call these only if they are known.
  std::size_t class_count() const { return std::ranges::max(classes) + std::size_t{1}; }
  std::size_t class_size() const { return classes.size() / class_count(); }
};

struct SymmetryResult {
  // The rings on which the lemma holds, and what follows from it there.
  std::uint64_t rings = 0;
  std::uint64_t symmetric = 0;  // No process is alone in its class.
  std::uint64_t several_leaders = 0;
  std::uint64_t no_leader = 0;
  std::uint64_t repeating = 0;
  std::uint64_t failed_requirements = 0;
  std::optional<SymmetryRun> first_to_fail;
  Features observed;
  // The run that ended the check or, if none did, the first. None if there was no ring.
  std::optional<SymmetryRun> shown;
};

// Equal coins can hide an asymmetry, so a ring on which coins are drawn is run this many times.
inline constexpr std::uint64_t symmetry_coin_runs = 32;

using RingSource = std::function<std::optional<Ring>()>;

// Every handler runs exactly once for each step, so that hidden state shows.
SymmetryResult check_symmetry(const Setup& setup, const RingSource& rings,
                              const LemmaOptions& options, Limits& limits,
                              EventSink* sink = nullptr);

}  // namespace ringbound
