// Processes of a complete graph, in which a port is wired only when it is first used. Its memory
// grows with the messages, and not with the edges.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <set>
#include <vector>

#include "adversary/proofs/parts/context.hpp"

namespace ringbound {

// Processes that have exchanged messages with each other alone.
struct Group {
  std::vector<Position> members;
  Actions steps = {};
  std::uint64_t sent = 0;
  std::uint64_t edges = 0;
  std::uint64_t leaders = 0;
  bool is_broken = false;  // A step has broken a rule, or failed.

  void add(const Group& other);
};

class LazyWiring {
 public:
  // Each of `most_processes` takes itself for one of `size`.
  LazyWiring(ProofContext& context, std::size_t size, std::size_t most_processes);

  // A group of one, with an id that has not been used.
  Group start_process();

  // Delivers on wired ports, and wires the port of a waiting message to a member that is not yet
  // its sender's neighbour, while either is possible. It gives up at so many messages.
  void settle(Group& group, std::uint64_t most_sent);

  // Whether a message of a settled group still waits at a port that is not wired.
  bool is_hungry(const Group& group) const;

  // The group's execution on a complete graph, in which its members have the first positions. Other
  // processes fill the graph up, and take no step. It is the last use of the wiring.
  ExecutionPlan finish(Group group);

 private:
  // A port that has been sent on, or wired.
  struct Outlet {
    Fifo<Object> waiting;
    std::optional<Channel> far_end;
  };
  struct Member {
    Process process;
    std::set<Port> unwired = {};     // The ports at which messages wait for an edge.
    std::uint32_t untouched = 0;     // All ports from this one up have an Outlet.
    std::size_t first_stranger = 0;  // In the group: all before it are neighbours.
  };

  void step(Group& group, const Action& action, const Object* message);
  // Returns the far end, or nothing if all the members are neighbours.
  std::optional<Channel> wire_within(Group& group, Channel port);
  Port free_port_of(Position position);
  Member& member(Position position) { return members_[number(position)]; }

  ProofContext& context_;
  std::size_t size_;
  Network network_;
  SeededCoins coins_;
  Stepper stepper_;
  std::vector<Member> members_;
  absl::flat_hash_map<std::uint64_t, Outlet> outlets_;
  absl::flat_hash_set<std::pair<Position, Position>> neighbours_;
  std::vector<std::array<Channel, 2>> edges_;
  Fifo<Channel> due_;  // A sender's port, for each message that may be ready to go.
};

}  // namespace ringbound
