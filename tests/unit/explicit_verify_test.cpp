// The parts of the explicit engine that only a large search reaches.
#include <tbb/parallel_for.h>

#include <map>

#include "explorer/explicit/acyclic.hpp"
#include "explorer/explicit/edge_log.hpp"
#include "explorer/explicit/state_store.hpp"
#include "searching.hpp"
#include "support/random.hpp"
#include "verifying.hpp"

namespace ringbound::test {
namespace {

TEST_CASE("the store numbers each key once, while two threads fill it and it grows" *
          doctest::test_suite("threads")) {
  constexpr std::uint32_t distinct = 40'000;
  constexpr std::size_t batch = 4000;
  for (const std::size_t key_bytes : {4, 8, 10, 12, 22, 40}) {
    CAPTURE(key_bytes);
    // Keys differ only in their last bytes, and equal keys have other payloads.
    const std::size_t record_bytes = key_bytes + 4;
    Random random(key_bytes);
    Limits limits;
    StateStore store(std::vector<std::byte>(record_bytes).data(), key_bytes, record_bytes, limits);
    const std::array cursors{&store.add_cursor(), &store.add_cursor()};
    std::array<std::vector<State>, 2> found;
    std::vector<std::optional<State>> state_of(distinct);
    state_of[0] = State{0};
    std::size_t mismatches = 0;
    for (int round = 0; round < 6; ++round) {
      std::vector<std::uint32_t> values(batch);
      std::vector<std::byte> records(batch * record_bytes);
      for (std::uint32_t index = 0; index < batch; ++index) {
        values[index] = random.below(distinct);
        std::memcpy(&records[index * record_bytes + key_bytes - 4], &values[index], 4);
        std::memcpy(&records[index * record_bytes + key_bytes], &index, 4);
      }
      for (std::atomic<bool> is_full = true; is_full.exchange(false);) {
        tbb::parallel_for(0, 2, [&](int thread) {
          if (!store.insert_all(records.data(), batch, *cursors[thread], found[thread])) {
            is_full = true;
          }
        });
        if (is_full) {
          store.grow();
        }
      }
      for (std::size_t index = 0; index < batch; ++index) {
        const State state = cursors[0]->states()[index];
        std::optional<State>& known = state_of[values[index]];
        mismatches += state != cursors[1]->states()[index] || state != known.value_or(state) ||
                      std::memcmp(store[state], &records[index * record_bytes], key_bytes) != 0;
        known = state;
      }
    }
    const std::size_t stored = distinct - std::ranges::count(state_of, std::optional<State>());
    CHECK(mismatches == 0);
    CHECK(1 + found[0].size() + found[1].size() == stored);
    const std::vector<bool> is_in_use = store.numbers_in_use();
    CHECK(std::count(is_in_use.begin(), is_in_use.end(), true) == stored);
  }
}

TEST_CASE("the edge log gives the fewest and most messages, or else sees the cycle" *
          doctest::test_suite("threads")) {
  const auto analysed = [](const std::map<std::uint32_t, std::vector<EdgeLog::Edge>>& graph) {
    std::array<EdgeLog, 2> logs;
    for (const auto& source : graph) {
      logs.at(source.first % 2).add(State{source.first}, source.second.size(), [&](std::size_t at) {
        return source.second[at];
      });
    }
    Limits limits;
    return EdgeLog::sent_if_acyclic(std::array<const EdgeLog*, 2>{&logs[0], &logs[1]}, 6, limits);
  };
  // 0-1-4 sends 3, and 0-2-3-1-4 sends 1 + 1000 + 0 + 3. No state has the number 5.
  std::map<std::uint32_t, std::vector<EdgeLog::Edge>> graph{{0, {{State{1}, 0}, {State{2}, 1}}},
                                                            {1, {{State{4}, 3}}},
                                                            {2, {{State{3}, 1000}, {State{4}, 4}}},
                                                            {3, {{State{1}, 0}}},
                                                            {4, {}}};
  CHECK(analysed(graph).value().least == 3);
  CHECK(analysed(graph).value().most == 1004);
  graph[1].push_back({State{2}, 0});
  CHECK(!analysed(graph));
}

TEST_CASE("on wide levels segments find what cells do, with one thread and with two" *
          doctest::test_suite("threads")) {
  Setup lossy = setup_of("lcr");
  lossy.faults.of_each_kind[Fault::lose] = 1;
  lossy.faults.of_each_kind[Fault::duplicate] = 1;
  lossy.rules.checked = {ViolationKind::two_leaders, ViolationKind::livelock};
  Setup limited = setup_of("lcr");
  limited.rules.limit_messages_to(40);
  for (const auto& [setup, ring] : {std::pair{lossy, ring_of({6, 5, 4, 3, 2, 1})},
                                    {limited, ring_of({9, 8, 7, 6, 5, 4, 3, 2, 1})},
                                    {setup_of("hs"), ring_of({6, 3, 1, 2, 5, 4})}}) {
    const Finding expected = searched(setup, ring, by_cells(setup), true);
    CHECK(expected.states > 20'000);
    CHECK(have_one_script(searched(setup, ring, by_segments(setup, 3), true, 2), expected));
    for (const int threads : {1, 2}) {
      const Finding found = searched(setup, ring, by_segments(setup, 4), false, threads);
      CHECK(found.fails == expected.fails);
      CHECK(found.states == expected.states);
      CHECK(found.cost.least == expected.cost.least);
      CHECK(found.cost.most == expected.cost.most);
    }
  }
}

// The figures are those of Spin and of an independent search.
TEST_CASE("two threads that search by rank find the known figures of echo with extinction" *
          doctest::test_suite("threads")) {
  Setup setup = setup_of("extinction");
  const Network complete = graph_of({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}});
  const auto search = [&](const Network& network) {
    Limits limits;
    StepTable steps(setup, network.size(), network.channels, {}, limits);
    LazyOrder order;
    return tbb::task_arena(2).execute([&] {
      return search_if_acyclic({network, order, steps, limits}, true, 8).value();
    });
  };
  const Finding found = search(complete);
  CHECK(!found.fails);
  CHECK(found.states == 648'288);
  CHECK(found.cost.least == 21);
  CHECK(found.cost.most == 27);

  const Network diamond = graph_of({{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}});
  for (const std::uint64_t limit : {22, 23}) {
    setup.rules.limit_messages_to(limit);
    CHECK(search(diamond).fails == (limit < 23));
  }
}

// A process throws a die when it starts, and sends nothing.
struct ThrowsADie {
  struct Message {
    RINGBOUND_FIELDS()
  };

  std::int64_t thrown = 0;
  RINGBOUND_FIELDS(thrown)

  void start(Node<Message>& node) { thrown = node.coin(256); }
  void receive(Node<Message>& /*node*/, Port /*from*/, const Message& /*message*/) {}
};

TEST_CASE("a search with too many segments starts again with shorter arcs") {
  Setup setup = setup_of<ThrowsADie>();
  setup.rules.checked = {ViolationKind::two_leaders};
  const Finding found = searched(setup, ring_of({1, 2}), by_segments(setup, 1), false);
  CHECK(!found.fails);
  CHECK(found.states == 257 * 257);
}

// A ring of one sends 1,100 bursts of 60 messages.
struct SendsInBursts {
  struct Message {
    bool is_last = false;
    RINGBOUND_FIELDS(is_last)
  };

  int bursts = 0;
  RINGBOUND_FIELDS(bursts)

  void start(Node<Message>& node) { receive(node, Port::left, {true}); }
  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.is_last && bursts++ < 1100) {
      for (int count = 1; count <= 60; ++count) {
        node.send(Port::right, {count == 60});
      }
    }
  }
};

TEST_CASE("more messages than a short row can count are counted all the same") {
  Setup setup = setup_of<SendsInBursts>();
  setup.rules.checked = {ViolationKind::two_leaders};
  for (const ExplicitOptions& options : {by_cells(setup), by_segments(setup, 1)}) {
    CHECK(searched(setup, ring_of({1}), options, false).cost.most == 66'000);
  }
}

TEST_CASE("a memo is dropped while its entries are new, and grows when they come back") {
  const Limits limits;
  const auto is_dropped_with = [&](MemoBudget& budget, int first_key) {
    for (int key = first_key; key < first_key + 5000; ++key) {
      budget.note_entry(std::to_string(key));
    }
    return budget.calls_for_dropping(1500, limits);
  };
  MemoBudget budget(1000);
  CHECK(!budget.calls_for_dropping(1000, limits));
  CHECK(is_dropped_with(budget, 0));
  CHECK(is_dropped_with(budget, 5000));
  CHECK(!is_dropped_with(budget, 2500));
  CHECK(!budget.calls_for_dropping(2000, limits));
  CHECK(budget.calls_for_dropping(2001, limits));
}

TEST_CASE("a table of steps that has been dropped gives the same answers") {
  const Setup setup = setup_of("hs");
  Limits limits;
  StepTable steps(setup, 3, Channels::fifo, {}, limits, 0);
  for (const Ring& ring : {ring_of({1, 2, 3}), ring_of({7, 5, 4}), ring_of({3, 1, 2})}) {
    LazyOrder order;
    const Finding found = search_explicitly({ring, order, steps, limits, true}, by_cells(setup));
    const Finding expected = searched(setup, ring, by_cells(setup), true);
    CHECK(found.states == expected.states);
    CHECK(have_one_script(found, expected));
    CHECK(steps.forget_if_too_large());
  }
}

}  // namespace
}  // namespace ringbound::test
