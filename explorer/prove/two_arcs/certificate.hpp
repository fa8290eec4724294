// The invariant of the two-arcs method, as plain data: what the search writes and the checker
// reads. docs/proof-two-arcs.md has the argument.
//
// B is the process that is meant to win, and A is any other. The ring is A, an arc, B, an arc.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "explorer/prove/parts/term.hpp"
#include "model/stepper.hpp"

namespace ringbound::two_arcs {

using proving::Symbol;
using proving::Term;

// In their order round the ring, to the right.
enum class Zone : std::uint8_t { a, a_to_b, b, b_to_a };

// What integers are tied to, besides the ring's size: docs/proof-counting.md.
enum class Counting : std::uint8_t {
  none,
  hops,             // Of a message.
  procession,       // Also the first n messages that a process receives.
  short_procession  // Or the first n - 1.
};

// From the receiver of a message on to its origin.
enum class HopsLeft : std::uint8_t { none, one, more };

struct Invariant;
struct ProcessView;

struct Hypothesis {
  Winner winner = Winner::largest;
  // B has that id only among the initiators, the processes that start without being woken.
  bool among_initiators = false;
  bool uses_fifo = false;
  // Who sends the tokens, the messages that are followed round the ring.
  Zone token_owner = Zone::b;
  bool both_ways = false;     // Whether there is a token of each kind for each direction.
  bool stops_rivals = false;  // No process but B ever receives its own id.
  Counting counting = Counting::none;
  Port direction = Port::right;  // Of a procession.

  bool has_procession() const { return counting >= Counting::procession; }
  bool has_seen_procession(const ProcessView& view) const;
  bool counts_in(const Invariant& invariant) const;
};

// The owner sends a first token in its first step, and B an announcement once it is the leader. If
// B is not the leader yet when its first tokens are back, it sends a second token instead.
enum class Token : std::uint8_t {
  first_left,
  first_right,
  second_left,
  second_right,
  announcement_left,
  announcement_right
};

constexpr auto enum_names(Token) {
  return std::array{"first-left",   "first-right",       "second-left",
                    "second-right", "announcement-left", "announcement-right"};
}

using Tokens = EnumSet<Token>;

inline constexpr Tokens first_tokens{Token::first_left, Token::first_right};
inline constexpr Tokens second_tokens{Token::second_left, Token::second_right};
inline constexpr Tokens announcements{Token::announcement_left, Token::announcement_right};

constexpr Tokens tokens_going(Port direction) {
  constexpr Tokens left{Token::first_left, Token::second_left, Token::announcement_left};
  return direction == Port::left ? left : Tokens::all().without(left);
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
// stays empty unless the hypothesis uses FIFO. With counting, it goes by the messages' origins.
using Record = std::string;

// In both kinds of view an id stands for any with the same place in the order of the view's ids,
// A's and B's.
struct ProcessView {
  Zone zone = Zone::a;
  Process process;
  std::array<Record, 2> received = {};  // By port.
  std::array<Record, 2> sent = {};
  Tokens arrived = {};
  Tokens launched = {};   // By their owner.
  bool is_known = false;  // It may have sent its own id.
  // The hops that were left to the last message of the procession that has come.
  HopsLeft awaited = HopsLeft::more;
  std::uint32_t rank = 0;  // No step raises it.
};

inline bool Hypothesis::has_seen_procession(const ProcessView& view) const {
  return view.awaited == (counting == Counting::procession ? HopsLeft::none : HopsLeft::one);
}

struct MessageView {
  Zone arc = Zone::a_to_b;
  Port direction = Port::right;
  Object body;
  Record before = {};   // That of its channel, when it was sent.
  Tokens token = {};    // The one that it is, if any.
  Tokens follows = {};  // Those that are known to have gone all the way round.
  // These three are for counting.
  RawId origin = RawId::unset;
  bool is_home = false;  // Its receiver is its origin.
  bool is_in_procession = false;
  std::uint32_t rank = 0;  // A step that keeps its process's rank sends none of a higher rank.
};

struct Invariant {
  RawId a = RawId::unset;  // Unset for the ring of one, whose only arc is `b_to_a`.
  RawId b = RawId::unset;
  std::vector<ProcessView> processes = {};
  std::vector<MessageView> messages = {};

  bool is_alone() const { return a == RawId::unset; }
};

// On the ring of one, the size is known.
inline bool Hypothesis::counts_in(const Invariant& invariant) const {
  return counting != Counting::none && !invariant.is_alone();
}

struct Certificate {
  Hypothesis hypothesis;
  // For the ring of one; for an A that B beats; and, among initiators, for an A that beats B.
  std::vector<Invariant> invariants = {};
  Facts facts = {};
  std::set<std::string> open_collections = {};
  std::vector<Term> terms = {Term(Symbol::size)};  // By their names.
};

}  // namespace ringbound::two_arcs
