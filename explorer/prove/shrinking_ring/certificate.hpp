// What the search hands to the checker: a table of one phase, and every state in which a phase can
// leave a process. Nothing in it is believed. docs/proof-shrinking-ring.md has the argument.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <vector>

#include "explorer/prove/parts/terms.hpp"

namespace ringbound::shrinking_ring {

using proving::check;
using proving::Handlers;
using proving::Names;
using proving::NoProof;
using proving::Streams;
using proving::Symbol;
using proving::Term;
using proving::Terms;
using proving::Values;

// Ids are distinct and have 53 bits, and each phase halves the ring.
inline constexpr std::size_t all_phases = std::bit_width(largest_id) + 1;

// The messages of one round, one for each of the certificate's ports.
using Exchange = std::vector<Object>;

// What an active process does in a phase, given the ids that it and those near it hold.
struct Row {
  std::vector<RawId> window;
  std::vector<Exchange> sent;
  std::vector<Exchange> received;  // Listed by the port on which the neighbour sent them.
  bool survives = false;
};

// An active process between two phases. It stands for all whose ids are in the same order.
struct Active {
  Process process;
  RawId held = RawId::unset;
};

// What the lap of the next stage's terms is, at the end of a phase.
enum class NextLap { same, first, next };

// A kind of phase. Most algorithms have one, or one for the first phase and one for all others.
struct Stage {
  std::vector<Row> rows;
  std::size_t taken_over = 0;  // The place in its window of the id that a survivor holds next.
  std::size_t next = 0;        // The stage of the next phase.
  NextLap next_lap = NextLap::same;
  std::vector<Active> actives;
};

struct Certificate {
  // Those that the algorithm sends on. A window is listed in the direction of the first.
  std::vector<Port> ports;
  std::size_t rounds = 1;  // In a phase. With two ports it is 1.
  std::vector<Stage> stages;
  std::vector<Process> relays;
  // Whether an id may mean something to its owner even while another process holds it. The table
  // is then only for rings on which no window goes all the way round.
  bool owners_listen = false;
  // If stages have terms, a relay's integers are open from this magnitude on, as its terms are.
  std::optional<std::int64_t> relays_forget_from;

  // A window is a process and the `rounds` active ones before it, or it and its two neighbours.
  std::size_t window_size() const { return rounds + ports.size(); }
  std::size_t own_place() const { return rounds; }
  std::size_t smallest_ring() const { return owners_listen ? window_size() : 2; }
  // Whether the row is that of a one-way ring of two, whose survivor need not begin a phase.
  bool leaves_one(const Row& row) const { return rounds > 1 && row.window[0] == row.window[2]; }
};

}  // namespace ringbound::shrinking_ring
