// A checker that is too simple to share a fault with the explorer. It is written from model.md,
// faults.md and tasks.md of the manual, and knows nothing of the source but the interface of an
// algorithm. It stores every configuration of one network as text, and settles everything by
// iteration.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <ringbound/abi/interface.hpp>

namespace ringbound::reference {

inline constexpr std::uint64_t unbounded = std::numeric_limits<std::uint64_t>::max();

// Prints what a task reads of the process at a position: an attribute such as `output`, or
// `started`, `incoming_count`, or the `field` or `incoming_field` of that name.
using Reader =
    std::function<std::string(std::size_t position, std::string_view what, std::string_view name)>;
using Condition = std::function<bool(std::size_t ring_size, const Reader& read)>;

struct Problem {
  const abi::Algorithm* algorithm = nullptr;
  std::map<std::string, std::int64_t> parameters;
  std::vector<abi::RawId> ids;
  std::set<std::size_t> swapped;
  bool unordered = false;
  bool in_rounds = false;
  std::uint64_t max_messages = unbounded;
  std::string winner = "any";
  std::string everyone = {};  // "decides", "follows", or nothing.
  std::set<std::string> forbidden;
  std::set<std::string> unchecked;  // Kinds that are no violation.
  std::map<std::string, std::uint64_t> faults;
  std::uint64_t faults_in_all = unbounded;
  std::uint64_t capacity = unbounded;
  std::vector<std::int64_t> inputs;
  std::set<std::size_t> passive = {};  // They never start by themselves.
  Condition invariant;
  Condition at_end;
  std::string cost = "messages";
  // Of a graph: by position and port, the position and the port at the other end.
  std::vector<std::map<std::size_t, std::pair<std::size_t, std::size_t>>> links = {};
  std::vector<std::size_t> degrees = {};
  std::string agreement = {};  // "consensus", "coordinated-attack", or nothing.
  std::vector<std::map<std::size_t, std::int64_t>> weights = {};  // By position and port.
};

struct Answer {
  // Whether every configuration was seen. If not, `violations` may lack some, and there are no
  // counts.
  bool is_complete = false;
  std::set<std::string> violations;  // Every rule that some execution is the first to break.
  std::set<std::string> observed;
  std::uint64_t states = 0;  // In rounds, also those in the middle of a round.
  std::uint64_t fewest = 0;
  std::uint64_t most = 0;
};

Answer check(const Problem& problem, std::size_t most_states);

// A step that somebody else claims to have taken. Its kind is spelt as in a trace.
struct Claim {
  std::string kind;
  std::size_t position = 0;
  std::size_t port = 0;
  const abi::Object* message = nullptr;
  std::vector<std::uint64_t> coins;
};

// Takes claimed steps one by one. Equal messages cannot be told apart, so it keeps every
// configuration that they can have led to.
class Follower {
 public:
  explicit Follower(Problem problem);
  ~Follower();

  // Returns whether the step is possible, and no rule was broken before it.
  bool take(const Claim& claim);
  bool has_ended() const;
  bool is_stuck() const;  // Nothing but a fault is possible.
  // By the last step, or by the configuration that it leads to.
  std::set<std::string> broken() const;
  std::uint64_t sent() const { return sent_; }

 private:
  struct Possibility;

  Problem problem_;
  std::vector<Possibility> possibilities_;
  std::uint64_t sent_ = 0;
};

// The least and the most over all schedulers. They may be infinite.
struct Span {
  double least = 0;
  double most = 0;
};

// Of the problem's cost, as docs/costs.md and docs/expect.md define them.
struct Odds {
  Span cost;  // Of single executions.
  Span expected_cost;
  double failure = 0;
  std::vector<Span> wins;
  std::map<std::uint64_t, double> distribution;  // Of few messages, under one scheduler.
  bool reads_values = false;
};

// Gives nothing if there are more states.
std::optional<Odds> weigh(const Problem& problem, std::size_t most_states);

}  // namespace ringbound::reference
