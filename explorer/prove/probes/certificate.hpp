// What the search hands to the checker. Nothing in it is believed. docs/proof-probes.md has the
// argument, in which B is the process whose id wins.
#pragma once

#include <optional>
#include <vector>

#include "explorer/prove/parts/terms.hpp"

namespace ringbound::probes {

using proving::check;
using proving::Handlers;
using proving::NoProof;
using proving::Streams;
using proving::Symbol;
using proving::Term;
using proving::Terms;
using proving::Values;

// Streams are in this order.
inline constexpr std::array both_ports{Port::right, Port::left};
// The id of its owner, in a message that is listed.
inline constexpr RawId owner_name{1};

struct Probe {
  std::size_t port = 0;  // On which it is sent.
  Object body;
};

// A message on its way. Its terms are in its owner's lap, and in the distance from its owner to the
// process that gets it next.
struct Leg {
  Probe probe;
  bool is_of_b = false;
  bool has_turned = false;
  // On the way out, the distance is at most this. On the way back, it has been at least this.
  std::optional<Term> reach = {};
};

// What each process other than B will have done at the end.
enum class Decided { nothing, lost_or_follows, follows };

// That n is greater than a reach, or that it is not.
struct SizeFact {
  Term reach;
  bool is_passed = false;

  bool operator==(const SizeFact&) const = default;
};

// A process, with the probes that it has sent and that are still on their way.
struct Scene {
  Process process;
  RawId b = RawId::unset;
  std::vector<Probe> out = {};
  Decided others = Decided::nothing;
  std::optional<SizeFact> size = {};

  bool is_of_b() const { return process.id == b; }
  bool is_follower() const { return !is_of_b() && process.decision != RawId::unset; }
};

struct Certificate {
  Winner winner = Winner::largest;
  std::vector<Scene> scenes = {};
  std::vector<Leg> legs = {};
};

}  // namespace ringbound::probes
