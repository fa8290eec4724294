// Small generated algorithms for any graph.
#pragma once

#include "support.hpp"

namespace ringbound::test {

// Its table is drawn from the parameter `seed`. Many tables never look at a port's number, and many
// do so in only a few rows, which is where a reduction is most easily wrong.
struct RandomOnGraphs {
  struct Message {
    int colour = 0;
    Id id;
    RINGBOUND_FIELDS(colour, id)
  };
  Id held;
  int phase = 0;
  int fuel = 1;
  std::size_t parent = 0;  // A port, once `has_parent`.
  bool has_parent = false;
  RINGBOUND_FIELDS(held, phase, fuel, parent, has_parent)

  enum class Habit { ids, coins, cycles, weights, root, neighbours, timers, elects, numbers };

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }
  static bool has(const Random& table, Habit habit) {
    return table.fork(1000).fork(number(habit)).below(habit == Habit::ids ? 3 : 4) <=
           (habit == Habit::ids || habit == Habit::numbers ? 1U : 0U);
  }

  void start(Node<Message>& node) {
    const Random all = table(node);
    if (has(all, Habit::ids)) {
      held = node.id();
    }
    Random row = all.fork(1001).fork(node.degree());
    const bool is_root = has(all, Habit::root) && node.input() == 1;
    phase = is_root ? 2 : 0;
    if (has(all, Habit::root) ? is_root : node.degree() == 1 || row.below(4) != 0) {
      send(node, row, std::nullopt);
    }
    if (has(all, Habit::timers) && row.below(2) == 0) {
      node.set_timer();
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const Random all = table(node);
    Random row = all.fork(phase).fork(message.colour).fork(node.degree());
    const auto look_at = [&](Habit habit, std::uint64_t rarity, const auto& read) {
      if (has(all, habit) && row.below(rarity) == 0) {
        row = row.fork(static_cast<std::uint64_t>(read()));
      }
    };
    row = row.fork(has_parent && port_at(parent) == from ? 1 : 0);
    look_at(Habit::ids, 1, [&] { return message.id < held; });
    look_at(Habit::coins, 3, [&] { return node.coin(2); });
    look_at(Habit::weights, 2, [&] { return node.weight(from) % 3; });
    look_at(Habit::neighbours, 2, [&] { return node.neighbour(from) < node.id(); });
    look_at(Habit::numbers, 6, [&] { return port_number(from); });
    if (!has_parent && row.below(2) == 0) {
      parent = port_number(from);
      has_parent = true;
    }
    held = row.below(3) == 0 ? message.id : held;
    act(node, row, from);
  }

  void act(Node<Message>& node, Random row, std::optional<Port> from) {
    const Random all = table(node);
    phase = static_cast<int>(row.below(3));
    node.count("own", static_cast<std::int64_t>(row.below(3)));
    if (fuel > 0 && row.below(4) != 0) {
      --fuel;
      send(node, row, from);
    } else if (from && has(all, Habit::cycles) && row.below(3) == 0) {
      node.send(*from, {static_cast<int>(row.below(2)), held});
    }
    const bool tells_port = has(all, Habit::numbers) && has_parent && row.below(3) == 0;
    node.output(tells_port ? static_cast<int>(parent) : phase);
    if (has(all, Habit::timers) && from && row.below(6) == 0) {
      fuel > 0 ? node.set_timer() : node.cancel_timer();
    }
    if (has(all, Habit::elects) && row.below(12) == 0) {
      row.below(2) == 0 ? node.elect() : node.lose();
    }
    node.require(row.below(40) != 0, "a planted fault");
  }

  void send(Node<Message>& node, Random& row, std::optional<Port> from) const {
    const Random all = table(node);
    const Message message{static_cast<int>(row.below(2)), held};
    const auto least = [&](const auto& key) {
      const std::vector<Port> ports(node.ports().begin(), node.ports().end());
      return *std::ranges::min_element(
          ports, [&](Port first, Port second) { return key(first) < key(second); });
    };
    const std::uint64_t how = row.below(6);
    if (how == 0 && has(all, Habit::numbers)) {
      node.send(port_at(from ? (port_number(*from) + 1) % node.degree() : 0), message);
    } else if (how <= 2 && has(all, Habit::weights)) {
      node.send(least([&](Port port) { return node.weight(port); }), message);
    } else if (how <= 2 && has(all, Habit::neighbours)) {
      node.send(least([&](Port port) { return node.neighbour(port); }), message);
    } else if (how == 3 && from) {
      node.send(has_parent ? port_at(parent) : *from, message);
    } else {
      for (const Port port : node.ports()) {
        if (port != from) {
          node.send(port, message);
        }
      }
    }
  }
};

struct RandomOnGraphsWithTimers : RandomOnGraphs {
  RINGBOUND_FIELDS(held, phase, fuel, parent, has_parent)

  void timeout(Node<Message>& node) { act(node, table(node).fork(1002).fork(phase), std::nullopt); }
};

struct RandomOnGraphsWithWake : RandomOnGraphsWithTimers {
  RINGBOUND_FIELDS(held, phase, fuel, parent, has_parent)

  void wake(Node<Message>& node) {
    if (has(table(node), Habit::ids)) {
      held = node.id();
    }
    phase = 1;
  }
};

}  // namespace ringbound::test
