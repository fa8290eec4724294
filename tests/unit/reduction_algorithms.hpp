// Generated algorithms that meet, or only just miss, the premises of the reductions.
#pragma once

#include "model/outbox.hpp"
#include "support.hpp"

namespace ringbound::test {

// An algorithm with left and right exchanged.
class MirrorImage final : public Algorithm {
 public:
  explicit MirrorImage(std::shared_ptr<const Algorithm> inner) : inner_(std::move(inner)) {}

  bool defines(Handler handler) const override { return inner_->defines(handler); }
  Object initial_state() const override { return inner_->initial_state(); }
  void handle(abi::Call call, Object& state, abi::Host& host) const override {
    ForwardingHost inner_host(host);
    call.from = opposite(call.from);
    inner_->handle(call, state, inner_host);
    for (Send& send : inner_host.sends()) {
      host.send(opposite(send.port), std::move(send.body));
    }
  }
  void write_state(const Object& state, abi::FieldWriter& writer) const override {
    inner_->write_state(state, writer);
  }
  void write_message(const Object& message, abi::FieldWriter& writer) const override {
    inner_->write_message(message, writer);
  }

 private:
  std::shared_ptr<const Algorithm> inner_;
};

inline Setup mirrored(Setup setup) {
  setup.algorithm = std::make_shared<MirrorImage>(setup.algorithm);
  return setup;
}

// It sends right, but for one seed in eight. Its table is drawn from the parameter `seed`, and
// draws coins if `coins` is set.
struct RandomOneWay {
  struct Message {
    int colour;
    Id id;
    RINGBOUND_FIELDS(colour, id)
  };
  int phase = 0;
  int fuel = 1;
  RINGBOUND_FIELDS(phase, fuel)

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }

  static bool has_no_fuel_limit(const Random& table) { return table.fork(101).below(2) == 0; }
  static bool may_turn(const Random& table) { return table.fork(102).below(8) == 0; }

  static Random with_coin(Node<Message>& node, Random row) {
    return node.parameter("coins", 0) != 0 && row.below(2) == 0 ? row.fork(node.coin(2)) : row;
  }

  void start(Node<Message>& node) {
    Random row = with_coin(node, table(node).fork(100));
    phase = static_cast<int>(row.below(2));
    for (int count = std::array{0, 1, 1, 1, 1, 2}.at(row.below(6)); count > 0; --count) {
      node.send(Port::right, {static_cast<int>(row.below(2)), node.id()});
    }
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    Random row = table(node).fork(phase).fork(message.colour);
    const bool is_own = message.id == node.id();
    if (row.below(3) != 0) {
      row = row.fork(is_own ? 2 : static_cast<int>(message.id < node.id()));
    }
    row = with_coin(node, row);
    phase = static_cast<int>(row.below(3));
    node.count("own", static_cast<std::int64_t>(row.below(3)));
    node.require(row.below(40) != 0, "a planted fault");
    if (is_own && row.below(2) == 0) {
      node.elect();
    }
    if (row.below(3) != 0 && (has_no_fuel_limit(table(node)) || fuel-- > 0)) {
      const bool turns = may_turn(table(node)) && row.below(3) == 0;
      node.send(turns ? Port::left : Port::right,
                {static_cast<int>(row.below(2)), row.below(3) == 0 ? node.id() : message.id});
    }
  }
};

// For some seeds it wakes as it would start, or does so but for a field, a message or a cost.
struct RandomOneWayWaking : RandomOneWay {
  RINGBOUND_FIELDS(phase, fuel)

  void wake(Node<Message>& node) {
    const std::uint64_t habit = table(node).fork(103).below(6);
    if (habit < 4) {
      start(node);
    }
    if (habit == 1 || habit == 4) {
      phase = 2;
    } else if (habit == 2) {
      node.send(Port::right, {0, node.id()});
    } else if (habit == 3) {
      node.count("own", 1);
    }
  }
};

// It tells its ports apart only by which it heard from last, but a few rows of its table favour
// one.
struct RandomSymmetric {
  struct Message {
    int colour;
    Id id;
    RINGBOUND_FIELDS(colour, id)
  };
  int phase = 0;
  int fuel = 1;
  std::optional<Port> last;
  RINGBOUND_FIELDS(phase, fuel, last)

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }

  static void start(Node<Message>& node) {
    node.send(Port::left, {0, node.id()});
    node.send(Port::right, {0, node.id()});
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const int order = message.id == node.id() ? 2 : static_cast<int>(message.id < node.id());
    Random row = table(node).fork(phase).fork(message.colour).fork(order).fork(last == from);
    const std::uint64_t bias = from == Port::right ? row.fork(0).below(40) : 40;
    last = from;
    phase = bias == 0 ? 1 : static_cast<int>(row.fork(1).below(2));
    node.count("own", bias == 1 ? 1 : 0);
    node.require(bias != 2, "a planted fault");
    if (bias == 3) {
      node.elect();
    }
    if (order == 0 && row.below(2) == 0 && fuel > 0) {
      --fuel;
      const Port port = row.below(2) == 0 ? from : opposite(from);
      node.send(row.below(6) == 0 ? Port::right : port, {1, message.id});
    }
  }
};

template <class Generated>
Setup generated(std::int64_t seed, bool coins = false) {
  Setup setup = setup_of<Generated>();
  setup.parameters["seed"].value = seed;
  setup.parameters["coins"].value = coins ? 1 : 0;
  return setup;
}

}  // namespace ringbound::test
