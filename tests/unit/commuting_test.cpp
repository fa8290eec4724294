// Commuting deliveries and the acyclic search, against the breadth-first search of one graph.
#include <doctest/doctest.h>

#include <set>

#include <ringbound/algorithm.hpp>

#include "explorer/explicit/acyclic.hpp"
#include "explorer/reductions/commuting_deliveries.hpp"
#include "explorer/verify/plan.hpp"
#include "explorer/verify/witness.hpp"
#include "searching.hpp"
#include "support/random.hpp"

namespace ringbound::test {
namespace {

// Its table is drawn from the parameter `seed`. Many rows only add to the phase and pass a message
// on, so that some steps commute and some miss that by their state, their sends or their cost.
struct RandomOnGraph {
  struct Message {
    int kind;
    RINGBOUND_FIELDS(kind)
  };
  int phase = 0;
  int fuel = 2;
  RINGBOUND_FIELDS(phase, fuel)

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }
  static bool has(Node<Message>& node, int trait, int one_in) {
    return table(node).fork(1000 + trait).below(one_in) == 0;
  }

  void start(Node<Message>& node) {
    Random row = table(node).fork(2000).fork(node.id().value());
    for (const Port port : node.ports()) {
      if (row.below(5) < 2) {
        node.send(port, {static_cast<int>(row.below(3))});
      }
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const Random by_message = table(node).fork(message.kind).fork(port_number(from));
    const auto row_for = [&](int trait) {
      return by_message.fork(trait).fork(has(node, trait, 3) ? phase : 0);
    };
    node.count("own", static_cast<std::int64_t>(row_for(0).below(3)));

    Random sends = row_for(1);
    const bool cycles = has(node, 4, 6);
    if (sends.below(3) != 0 && (cycles || (has(node, 5, 2) ? fuel-- > 0 : message.kind > 0))) {
      const int kind = cycles ? static_cast<int>(sends.below(3))
                              : static_cast<int>(sends.below(std::max(message.kind, 1)));
      node.send(port_at(sends.below(node.degree())), {kind});
    }
    fuel = std::max(fuel, 0);

    if (has(node, 6, 3)) {
      const std::size_t how = by_message.fork(7).fork(phase).fork(node.id().value()).below(24);
      node.require(how != 0, "a planted fault");
      if (how < 4) {
        node.elect();
      }
    }
    phase = static_cast<int>(phase + row_for(2).below(3)) % 3;
  }
};

// Process 0 has the ports of its neighbours in turn, and fails only if it hears them in reverse.
struct FailsInReverse {
  struct Message {
    RINGBOUND_FIELDS()
  };
  unsigned heard = 0;  // A bit for each port.
  RINGBOUND_FIELDS(heard)

  static void start(Node<Message>& node) {
    if (node.degree() == 1) {
      node.send(port_at(0), {});
    }
  }
  void receive(Node<Message>& node, Port from, const Message& /*message*/) {
    node.require(heard != 0b110 || from != port_at(0), "port 0 comes last");
    heard |= 1U << port_number(from);
  }
};

std::optional<Finding> breadth_first(const Search& search) {
  return search_explicitly(search, {.most_states = 30'000});
}

std::optional<Finding> depth_first(const Search& search) {
  return search_if_acyclic(search);
}

std::optional<Finding> by_rank(const Search& search) {
  return search_if_acyclic(search, true, 1);
}

struct OnGraph {
  std::optional<Finding> found;
  std::set<std::string> steps = {};  // Those in the log.
};

OnGraph searched_by(std::optional<Finding> (*method)(const Search&), const Setup& setup,
                    const Network& network, bool wants_script = false) {
  Limits limits;
  StepTable steps(setup, network.size(), network.channels, {}, limits);
  LazyOrder order;
  steps.begin_log();
  OnGraph result{method({network, order, steps, limits, wants_script})};
  for (const auto& [local, trigger] : steps.end_log()) {
    Key key(*setup.algorithm);
    key.add_process(steps.process(local));
    if (trigger != Trigger::start) {
      key.add_number(number(steps.arrival_port(trigger)));
      key.add_message(steps.message(letter_of(trigger)));
    }
    result.steps.insert(key.bytes());
  }
  return result;
}

template <class SomeAlgorithm>
Setup without_need_of_leader() {
  Setup setup = setup_of<SomeAlgorithm>();
  setup.rules.checked = setup.rules.checked.without({ViolationKind::no_leader});
  return setup;
}

void check_agrees(std::optional<Finding> (*method)(const Search&), const Setup& setup,
                  const Network& network, const OnGraph& plain) {
  const OnGraph other = searched_by(method, setup, network, true);
  const Finding& found = other.found.value();
  REQUIRE(found.fails == plain.found->fails);
  const WitnessRun run = run_witness(setup, {network, false, found.script});
  CHECK(run.violation.has_value() == found.fails);
  if (!found.fails) {
    CHECK(found.cost.least == plain.found->cost.least);
    CHECK(found.cost.most == plain.found->cost.most);
    CHECK(run.cost == found.cost.most);
    CHECK(std::ranges::includes(other.steps, plain.steps));
  }
}

}  // namespace

TEST_CASE("commuting deliveries and the acyclic search agree with the plain search on graphs") {
  const std::vector networks{graph_of({{0, 1}, {0, 2}}), graph_of({{0, 1}, {0, 2}, {1, 2}}),
                             graph_of({{0, 1}, {0, 1}, {1, 2}}), graph_of({{0, 1}, {0, 2}, {0, 3}}),
                             graph_of({{0, 3}, {1, 2}, {1, 3}, {2, 3}})};
  std::map<std::string, int> seen;
  for (std::int64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Setup setup = without_need_of_leader<RandomOnGraph>();
    setup.parameters["seed"].value = seed;
    setup.cost = seed % 2 == 0 ? Cost() : Cost("own");
    const Network& network = networks[seed % networks.size()];
    const OnGraph plain = searched_by(breadth_first, setup, network);
    if (plain.found->is_cut) {
      continue;
    }
    const std::optional<Finding> reduced =
        searched_by(search_with_commuting_deliveries, setup, network).found;
    if (!reduced) {
      CHECK(plain.found->fails);  // An endless execution is a livelock.
      ++seen["cyclic"];
      continue;
    }
    check_agrees(search_with_commuting_deliveries, setup, network, plain);
    if (!plain.found->fails) {
      check_agrees(depth_first, setup, network, plain);
      CHECK(searched_by(depth_first, setup, network).found->states == plain.found->states);
      seen["races"] += reduced->cost.least < reduced->cost.most ? 1 : 0;
    }
    ++seen[plain.found->fails ? "wrong" : "right"];
  }
  for (const char* kind : {"cyclic", "wrong", "right", "races"}) {
    CHECK_MESSAGE(seen[kind] >= 30, std::string(kind));
  }
}

TEST_CASE("the search by rank agrees with the plain search, also with a lost message") {
  const std::vector networks{graph_of({{0, 1}, {0, 2}, {1, 2}}), graph_of({{0, 1}, {0, 2}, {0, 3}}),
                             graph_of({{0, 3}, {1, 2}, {1, 3}, {2, 3}})};
  std::map<std::string, int> seen;
  for (std::int64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Setup setup = without_need_of_leader<RandomOnGraph>();
    setup.parameters["seed"].value = seed;
    setup.faults.of_each_kind[Fault::lose] = seed % 2;
    const Network& network = networks[seed % networks.size()];
    const Finding plain = *searched_by(breadth_first, setup, network).found;
    if (plain.is_cut) {
      continue;
    }
    const std::optional<Finding> found = searched_by(by_rank, setup, network).found;
    REQUIRE(plain.fails == (!found || found->fails));
    ++seen[!found ? "cyclic" : found->fails ? "wrong" : "right"];
    if (!plain.fails) {
      CHECK(found->states == plain.states);
      CHECK(found->cost.least == plain.cost.least);
      CHECK(found->cost.most == plain.cost.most);
      seen["races"] += plain.cost.least < plain.cost.most ? 1 : 0;
    }
  }
  for (const char* kind : {"cyclic", "wrong", "right", "races"}) {
    CHECK_MESSAGE(seen[kind] >= 20, std::string(kind));
  }
}

TEST_CASE("a delivery must commute with a message that only another swap brings before it") {
  const Finding found =
      *searched_by(search_with_commuting_deliveries, without_need_of_leader<FailsInReverse>(),
                   graph_of({{0, 1}, {0, 2}, {0, 3}}))
           .found;
  CHECK(found.fails);
}

// The figures are those of Spin and of an independent search.
TEST_CASE("echo with extinction has its known configurations and messages") {
  const Setup setup = setup_of("extinction");
  const Finding whole =
      *searched_by(depth_first, setup, graph_of({{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}})).found;
  CHECK(whole.states == 40'247);
  CHECK(whole.cost.least == 19);
  CHECK(whole.cost.most == 23);

  const Finding reduced = *searched_by(search_with_commuting_deliveries, setup,
                                       graph_of({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}))
                               .found;
  CHECK(reduced.states < 648'288 / 100);
  CHECK(reduced.cost.least == 21);
  CHECK(reduced.cost.most == 27);
}

}  // namespace ringbound::test
