// Elections for the two-arcs method to prove, or to fail on.
#pragma once

#include <ringbound/algorithm.hpp>

namespace ringbound::test::arcs {

enum class Flaw {
  none,
  second_leader,
  requirement,
  changed_decision,
  lost_candidate,
  lost_announcement,
  silent_follower,
  endless_lap,
  exception,
};

// Chang and Roberts with an announcement. Its flaw shows once a message has made `at` hops.
template <Flaw Chosen, class Counter = GrowingInt>
struct Counting {
  struct Message {
    bool announces;
    Id id;
    Counter hops;
    RINGBOUND_FIELDS(announces, id, hops)
  };
  RINGBOUND_FIELDS()

  void start(Node<Message>& node) { node.send(Port::right, {false, node.id(), 1}); }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    const auto shows = [&](Flaw flaw) {
      return Chosen == flaw && message.hops == node.parameter("at", 0);
    };
    node.require(!shows(Flaw::requirement), "the ring is small");
    if (shows(Flaw::exception)) {
      throw std::runtime_error("the ring is too large");
    }
    if (message.id < node.id() || shows(Flaw::lost_candidate)) {
      return;
    }
    if (message.id == node.id()) {
      if (!message.announces || shows(Flaw::endless_lap)) {
        node.elect();
        node.send(Port::right, {true, node.id(), 1});
      }
      return;
    }
    if (shows(Flaw::second_leader)) {
      node.elect();
    }
    if (message.announces && !shows(Flaw::silent_follower)) {
      node.follow(message.id);
    }
    if (shows(Flaw::changed_decision)) {
      node.follow(message.id);
    }
    if (!message.announces || !shows(Flaw::lost_announcement)) {
      node.send(Port::right, {message.announces, message.id, message.hops + 1});
    }
  }
};

// An id goes both ways, and wins when both copies are back. An announcement without an id then goes
// both ways until the two meet. The flaw shows in a message to the left that has made `at` hops.
template <Flaw Chosen>
struct BothWays {
  struct Message {
    std::optional<Id> id;
    GrowingInt hops;
    RINGBOUND_FIELDS(id, hops)
  };
  Id best;
  int back = 0;
  bool has_heard = false;
  RINGBOUND_FIELDS(best, back, has_heard)

  void start(Node<Message>& node) {
    best = node.id();
    send_both_ways(node, best);
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const auto shows = [&](Flaw flaw) {
      return Chosen == flaw && from == Port::right && message.hops == node.parameter("at", 0);
    };
    const Message onward{message.id, Chosen == Flaw::none ? 1 : message.hops + 1};
    if (!message.id) {
      if (!std::exchange(has_heard, true) && !shows(Flaw::lost_announcement)) {
        node.follow(best);
        node.send(opposite(from), onward);
      }
    } else if (*message.id == node.id()) {
      if (++back == 2) {
        node.elect();
        send_both_ways(node, std::nullopt);
      }
    } else if (*message.id >= best && !shows(Flaw::lost_candidate)) {
      best = *message.id;
      node.send(opposite(from), onward);
    }
  }

  static void send_both_ways(Node<Message>& node, std::optional<Id> id) {
    node.send(Port::left, {id, 1});
    node.send(Port::right, {id, 1});
  }
};

enum class Woken { competes, relays };

// A woken process competes once it meets a smaller id, or never does.
template <Woken Role>
struct Waking {
  struct Message {
    bool announces;
    Id id;
    RINGBOUND_FIELDS(announces, id)
  };
  bool takes_part = false;
  RINGBOUND_FIELDS(takes_part)

  void start(Node<Message>& node) {
    takes_part = true;
    node.send(Port::right, {false, node.id()});
  }
  void wake(Node<Message>& /*node*/) {}

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.announces) {
      takes_part = takes_part && Role == Woken::relays;
      if (message.id != node.id()) {
        node.follow(message.id);
        node.send(Port::right, message);
      }
    } else if (message.id == node.id()) {
      node.elect();
      node.send(Port::right, {true, node.id()});
    } else if (message.id > node.id() || (Role == Woken::relays && !takes_part)) {
      takes_part = takes_part || Role == Woken::competes;
      node.send(Port::right, message);
    } else if (!takes_part) {
      start(node);
    }
  }
};

// Le Lann's election of the smallest id, in which each process learns the leader from the ids that
// pass, and a coin picks nothing but a field.
struct AllLearn {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  Id least;
  bool heads = false;
  RINGBOUND_FIELDS(least, heads)

  void start(Node<Message>& node) {
    least = node.id();
    heads = node.coin(2) == 1;
    node.send(Port::left, {node.id()});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      node.follow(least);
    } else {
      least = std::min(least, message.id);
      node.send(Port::left, message);
    }
  }
};

}  // namespace ringbound::test::arcs
