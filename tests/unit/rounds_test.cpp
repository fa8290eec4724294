// The synchronous model, and the algorithms that need it or draw coins.
#include "model/schedules/rounds.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <bit>

#include "support.hpp"

namespace ringbound::test {
namespace {

struct Note {
  int number = 0;
  RINGBOUND_FIELDS(number)
};

// Lists what one process does, as "round:step".
class Diary final : public EventSink {
 public:
  explicit Diary(Position process) : process_(process) {}

  void record(const Event& event) override {
    if (event.process != process_) {
      return;
    }
    text += fmt::format("{}{}:", text.empty() ? "" : " ", *event.round);
    text += event.delivered == nullptr
                ? std::string(name_of(event.kind))
                : fmt::format("{}{}", name_of(port_of(event.delivered->channel)),
                              event.delivered->body.as<Note>().number);
  }

  std::string text;

 private:
  Position process_;
};

template <class SomeAlgorithm>
std::string diary_of(const Ring& ring, std::size_t process) {
  Diary diary(position_at(process));
  Limits limits;
  run(setup_of<SomeAlgorithm>(), ring, {Schedule::rounds}, limits, &diary);
  return diary.text;
}

struct SendsThree {
  using Message = Note;
  RINGBOUND_FIELDS()
  void start(Node<Note>& node) {
    node.send(Port::left, {1});
    node.send(Port::right, {2});
    node.send(Port::right, {3});
    node.alarm(1);
  }
  void receive(Node<Note>& /*node*/, Port /*from*/, const Note& /*note*/) {}
  void tick(Node<Note>& /*node*/) {}
};

struct SetsAlarms {
  using Message = Note;
  bool again = true;
  RINGBOUND_FIELDS(again)
  void start(Node<Note>& node) {
    for (const std::uint64_t round : {1'000'000'000'000ULL, 5ULL, 0ULL, 5ULL}) {
      node.alarm(round);
    }
  }
  void receive(Node<Note>& node, Port /*from*/, const Note& /*note*/) { node.alarm(node.round()); }
  void tick(Node<Note>& node) {
    if (node.round() == 5 && std::exchange(again, false)) {
      node.alarm(5);
      node.send(Port::right, {7});
    }
  }
};

template <std::uint64_t Due, bool Sends>
struct WinsLate {
  using Message = Note;
  RINGBOUND_FIELDS()
  void start(Node<Note>& node) { node.alarm(Due); }
  void receive(Node<Note>& /*node*/, Port /*from*/, const Note& /*note*/) {}
  void tick(Node<Note>& node) {
    node.elect();
    if (Sends) {
      node.send(Port::right, {});
    }
  }
};

template <int Delay>
struct AlarmsAgain {
  using Message = Note;
  RINGBOUND_FIELDS()
  void start(Node<Note>& node) { node.alarm(3); }
  void receive(Node<Note>& /*node*/, Port /*from*/, const Note& /*note*/) {}
  void tick(Node<Note>& node) { node.alarm(node.round() + Delay); }
};

RunResult in_rounds(const Setup& setup, const Ring& ring) {
  return run_on(setup, ring, {Schedule::rounds});
}

RunResult elected_in_rounds(const std::string& name, const Ring& ring) {
  RunResult result = in_rounds(setup_of(name), ring);
  REQUIRE(kind_of(result.violation) == "none");
  REQUIRE(result.stopped_by == Stop::none);
  return result;
}

TEST_CASE("messages arrive a round later, first on a process's own left, and before its tick") {
  const std::string oriented = "0:start 1:left2 1:left3 1:right1 1:tick";
  CHECK(diary_of<SendsThree>(ring_of({1, 2, 3}), 1) == oriented);
  CHECK(diary_of<SendsThree>(ring_of({1}), 0) == oriented);
  Ring swapped = ring_of({1, 2, 3});
  swapped.swapped = {false, true, false};
  CHECK(diary_of<SendsThree>(swapped, 1) == "0:start 1:left1 1:right2 1:right3 1:tick");
}

TEST_CASE("alarms ring once each, also in the round that sets them, and idle rounds are skipped") {
  CHECK(diary_of<SetsAlarms>(ring_of({1, 2}), 1) ==
        "0:start 0:tick 5:tick 5:tick 6:left7 6:tick 1000000000000:tick");
}

TEST_CASE("rounds saturate") {
  constexpr Round last = saturated_round - 1;
  const Ring one = ring_of({1});
  const RunResult just_in_time = in_rounds(setup_of<WinsLate<last, false>>(), one);
  CHECK(just_in_time.stopped_by == Stop::none);
  CHECK(just_in_time.rounds == last);
  CHECK(in_rounds(setup_of<WinsLate<last, true>>(), one).stopped_by == Stop::round);
  for (const Setup& setup :
       {setup_of<WinsLate<last + 1, false>>(), setup_of<WinsLate<unlimited, false>>()}) {
    const RunResult result = in_rounds(setup, one);
    CHECK(result.stopped_by == Stop::round);
    CHECK(result.leaders.empty());
  }
}

TEST_CASE("alarms without end, and one that is past") {
  CHECK(kind_of(in_rounds(setup_of<AlarmsAgain<0>>(), ring_of({1})).violation) == "livelock");
  CHECK(in_rounds(setup_of<AlarmsAgain<1>>(), ring_of({1})).stopped_by == Stop::budget);
  CHECK_THROWS_AS(in_rounds(setup_of<AlarmsAgain<-1>>(), ring_of({1})), Error);
}

TEST_CASE("time-slice sends one lap in the slice of the smallest id") {
  const RunResult far = elected_in_rounds(
      "time-slice", ring_of({1'000'000'000'007, 999'999'999'999, 1'000'000'000'000}));
  CHECK(far.counts.sent == 3);
  CHECK(far.leaders == std::vector{Position{1}});
  CHECK(far.rounds == 3'000'000'000'000);
  CHECK(elected_in_rounds("time-slice", ring_of({1, 0})).rounds == 2);
}

TEST_CASE("a slice past the last round never wraps, and does not hold up a smaller id") {
  Ring ring{arrange_ids(4096, IdOrder::increasing)};
  for (RawId& id : ring.ids) {
    id = RawId{number(id) - 1 + (std::uint64_t{1} << 52)};  // 4096 times the first is 2^64.
  }
  const RunResult too_far = in_rounds(setup_of("time-slice"), ring);
  CHECK(too_far.stopped_by == Stop::round);
  CHECK(too_far.counts.sent == 0);
  ring.ids[9] = RawId{5};
  CHECK(elected_in_rounds("time-slice", ring).leaders == std::vector{Position{9}});
}

TEST_CASE("variable-speeds takes 2^v rounds for each hop of the smallest id v") {
  CHECK(elected_in_rounds("variable-speeds", ring_of({3, 7, 4, largest_id, 64})).rounds == 5 * 8);
  CHECK(elected_in_rounds("variable-speeds", ring_of({1, 0, 2})).rounds == 3);
  for (const Ring& ring : {ring_of({64, 65}), ring_of({62, 63, 70})}) {
    const RunResult result = in_rounds(setup_of("variable-speeds"), ring);
    CHECK(result.stopped_by == Stop::round);
    CHECK(result.leaders.empty());
  }
  for (std::uint64_t size = 1; size <= 40; ++size) {
    for (const IdOrder order : {IdOrder::increasing, IdOrder::decreasing, IdOrder::random}) {
      CHECK(elected_in_rounds("variable-speeds", {arrange_ids(size, order)}).counts.sent <
            2 * size);
    }
  }
}

TEST_CASE("full-information elects the largest once half the ring is seen on each side") {
  for (std::uint64_t size = 1; size <= 12; ++size) {
    Ring ring{arrange_ids(size, IdOrder::random, size)};
    for (const RawId id : ring.ids) {
      ring.swapped.push_back(number(id) % 3 == 0);
    }
    const RunResult result = elected_in_rounds("full-information", ring);
    CHECK(ring.ids[number(result.leaders.front())] == RawId{size});
    CHECK(result.rounds == (size + 1) / 2);
    CHECK(result.counts.sent == 2 * size * ((size + 1) / 2));
  }
}

TEST_CASE("the rounds of lcr, hs and peterson grow linearly") {
  for (const std::uint64_t size : {5, 64, 65, 512, 513, 4096}) {
    for (const IdOrder order : {IdOrder::random, IdOrder::bit_reversal}) {
      const Ring ring{arrange_ids(size, order, size)};
      CHECK(elected_in_rounds("lcr", ring).rounds == size);
      // Phase k takes 2^(k+1) rounds, and the last takes one lap.
      CHECK(elected_in_rounds("hs", ring).rounds == 2 * std::bit_ceil(size) - 2 + size);
      const Round peterson = *elected_in_rounds("peterson", ring).rounds;
      CHECK(peterson >= size);
      CHECK(peterson <= 3 * size);
    }
  }
}

TEST_CASE("randomized-lcr averages n H(n) on LCR's worst ring") {
  constexpr int size = 1024;
  constexpr int seeds = 200;
  const Ring ring{arrange_ids(size, IdOrder::decreasing)};
  double mean = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const RunResult result = run_on(setup_of("randomized-lcr"), ring, {Schedule::oldest, seed});
    REQUIRE(kind_of(result.violation) == "none");
    mean += static_cast<double>(result.counts.sent) / seeds;
  }
  double expected = 0;
  for (int term = 1; term <= size; ++term) {
    expected += static_cast<double>(size) / term;
  }
  CHECK(mean > 0.97 * expected);
  CHECK(mean < 1.03 * expected);
  Setup one_prefix = setup_of("randomized-lcr");
  one_prefix.parameters["prefixes"].value = 1;
  CHECK(run_on(one_prefix, ring).counts.sent == size * (size + 1) / 2);
}

TEST_CASE("itai-rodeh lets every process win, whatever its id") {
  std::set<Position> winners;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const RunResult result =
        run_on(setup_of("itai-rodeh"), ring_of({1, 2, 3, 4, 5}), {Schedule::random, seed});
    REQUIRE(kind_of(result.violation) == "none");
    winners.insert(result.leaders.at(0));
  }
  CHECK(winners.size() == 5);
}

}  // namespace
}  // namespace ringbound::test
