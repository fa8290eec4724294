// The invariant of the two-arcs method, as plain data: what the search writes and the checker
// reads. docs/proof-two-arcs.md has the argument.
//
// B is the process that is meant to win, and A is any other. The ring is A, an arc, B, an arc.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/stepper.hpp"

namespace ringbound::two_arcs {

// In their order round the ring, to the right.
enum class Zone : std::uint8_t { a, a_to_b, b, b_to_a };

struct Hypothesis {
  Winner winner = Winner::largest;
  // B has that id only among the initiators, the processes that start without being woken.
  bool among_initiators = false;
  bool uses_fifo = false;
  // Who sends the tokens, the messages that are followed round the ring.
  Zone token_owner = Zone::b;
  bool both_ways = false;  // Whether there is a token of each kind for each direction.
};

// The owner sends a first token in its first step, and B an announcement once it is the leader.
enum class Token : std::uint8_t { first_left, first_right, announcement_left, announcement_right };

constexpr auto enum_names(Token) {
  return std::array{"first-left", "first-right", "announcement-left", "announcement-right"};
}

using Tokens = EnumSet<Token>;

inline constexpr Tokens first_tokens{Token::first_left, Token::first_right};
inline constexpr Tokens announcements{Token::announcement_left, Token::announcement_right};

constexpr Tokens tokens_going(Port direction) {
  return direction == Port::left ? Tokens{Token::first_left, Token::announcement_left}
                                 : Tokens{Token::first_right, Token::announcement_right};
}

// What an invariant can show of every execution. The others all rest on the first.
enum class Fact : std::uint8_t {
  only_b_is_elected,
  no_rival,  // No wrapped algorithm elects two.
  decisions_stay,
  requirements_hold,
  nothing_is_forbidden,
  nobody_follows,
  b_ends_as_leader,
  others_end_following_b,
  every_run_ends,
  // These two are looked for only under `--everyone decides`.
  others_decide_on_first_lap,
  others_end_decided,
};

constexpr auto enum_names(Fact) {
  return std::array{"only-b-is-elected",    "no-rival",
                    "decisions-stay",       "requirements-hold",
                    "nothing-is-forbidden", "nobody-follows",
                    "b-ends-as-leader",     "others-end-following-b",
                    "every-run-ends",       "others-decide-on-first-lap",
                    "others-end-decided"};
}

using Facts = EnumSet<Fact>;

// The facts that say that no step breaks a rule on its own.
inline constexpr std::array<std::pair<Fact, ViolationKind>, 4> facts_of_one_step{{
    {Fact::no_rival, ViolationKind::two_leaders},
    {Fact::decisions_stay, ViolationKind::decision_changed},
    {Fact::requirements_hold, ViolationKind::property},
    {Fact::nothing_is_forbidden, ViolationKind::forbidden},
}};

// The order in which the ids of A and B first passed on a channel: "", "A", "B", "AB" or "BA". It
// stays empty unless the hypothesis uses FIFO.
using Record = std::string;

// In both kinds of view an id stands for any with the same place in the order of the view's ids,
// A's and B's.
struct ProcessView {
  Zone zone = Zone::a;
  Process process;
  std::array<Record, 2> received = {};  // By port.
  std::array<Record, 2> sent = {};
  Tokens arrived = {};
  Tokens launched = {};    // By their owner.
  std::uint32_t rank = 0;  // No step raises it.
};

struct MessageView {
  Zone arc = Zone::a_to_b;
  Port direction = Port::right;
  Object body;
  Record before = {};      // That of its channel, when it was sent.
  Tokens token = {};       // The one that it is, if any.
  Tokens follows = {};     // Those that are known to have gone all the way round.
  std::uint32_t rank = 0;  // A step that keeps its process's rank sends none of a higher rank.
};

struct Invariant {
  RawId a = RawId::unset;  // Unset for the ring of one, whose only arc is `b_to_a`.
  RawId b = RawId::unset;
  std::vector<ProcessView> processes = {};
  std::vector<MessageView> messages = {};

  bool is_alone() const { return a == RawId::unset; }
};

struct Certificate {
  Hypothesis hypothesis;
  // For the ring of one; for an A that B beats; and, among initiators, for an A that beats B.
  std::vector<Invariant> invariants = {};
  Facts facts = {};
};

}  // namespace ringbound::two_arcs
