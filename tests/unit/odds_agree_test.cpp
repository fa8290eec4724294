// Every cost and every probability must be the reference checker's.
#include <doctest/doctest.h>

#include <cmath>
#include <map>

#include "comparison.hpp"
#include "explorer/expect/expect.hpp"
#include "random_algorithm.hpp"
#include "random_gamble.hpp"
#include "verifying.hpp"

namespace ringbound::test {
namespace {

constexpr std::array cost_names{"time", "bits", "own", "messages"};

// The reference checker's odds on all the rings of a question.
struct ReferenceOdds : reference::Odds {
  double mean = 0;
};

std::optional<ReferenceOdds> reference_odds(const Setup& setup, const Question& question,
                                            std::size_t most) {
  reference::Problem problem = problem_of(setup, question);
  if (!question.ids.empty()) {
    const std::optional<reference::Odds> odds = reference::weigh(problem, most);
    return odds ? std::optional(ReferenceOdds{*odds, odds->expected_cost.most}) : std::nullopt;
  }
  const double infinite = std::numeric_limits<double>::infinity();
  const auto rings = static_cast<double>(factorial(question.size - 1));
  ReferenceOdds all{{.cost = {infinite, 0}, .expected_cost = {infinite, 0}}};
  std::vector<RawId> ranks = arrange_ids(question.size, IdOrder::increasing);
  do {
    problem.ids = ranks;
    const std::optional<reference::Odds> odds = reference::weigh(problem, most);
    if (!odds || odds->reads_values) {
      return std::nullopt;
    }
    all.cost = {std::min(all.cost.least, odds->cost.least),
                std::max(all.cost.most, odds->cost.most)};
    all.expected_cost = {std::min(all.expected_cost.least, odds->expected_cost.least),
                         std::max(all.expected_cost.most, odds->expected_cost.most)};
    all.failure = std::max(all.failure, odds->failure);
    all.mean += odds->expected_cost.most / rings;
    for (const auto& [cost, chance] : odds->distribution) {
      all.distribution[cost] += chance / rings;
    }
  } while (std::next_permutation(ranks.begin() + 1, ranks.end()));
  return all;
}

void check_quantity(const Quantity& found, double wanted) {
  CAPTURE(wanted);
  CAPTURE(static_cast<double>(found.value));
  CHECK(found.relative_error < 1e-10);
  CHECK((std::isinf(wanted) ? found.is_infinite()
                            : std::abs(found.value - wanted) < 1e-9 * (1 + wanted)));
}

double real_of(std::uint64_t cost) {
  return cost == unlimited ? std::numeric_limits<double>::infinity() : static_cast<double>(cost);
}

class OddsComparison {
 public:
  // Rings with more configurations are left out, to keep the tests quick.
  explicit OddsComparison(std::size_t most = 1000) : most_states_(most) {}

  void check(Setup setup, const Question& question, const std::string& cost) {
    CAPTURE(cost);
    setup.cost = Cost(cost);
    const std::optional<ReferenceOdds> wanted = reference_odds(setup, question, most_states_);
    if (!wanted) {
      return;
    }
    check_expect(setup, question, *wanted, true);
    check_expect(setup, question, *wanted, false);
    check_expect(setup, unreduced(question), *wanted, false);
    if (wanted->failure < 1e-12) {
      check_verify(setup, question, *wanted);
    }
    const auto [least, most] = wanted->expected_cost;
    ++seen_[cost];
    seen_["race with coins"] += least + 1e-6 < most && most + 1e-6 < wanted->cost.most ? 1 : 0;
    seen_["may fail"] += wanted->failure > 1e-6 && wanted->failure < 1 - 1e-6 ? 1 : 0;
    seen_["cycle"] += std::isinf(wanted->cost.most) && !std::isinf(most) ? 1 : 0;
    seen_["avoidable livelock"] += std::isinf(most) && !std::isinf(least) ? 1 : 0;
    for (const reference::Span wins : wanted->wins) {
      seen_["scheduler picks the winner"] += wins.least + 1e-6 < wins.most ? 1 : 0;
    }
  }

  void check_seen(int times, std::initializer_list<std::string> cases) {
    for (const std::string& name : cases) {
      CAPTURE(name);
      CHECK(seen_[name] >= times);
    }
  }

 private:
  void check_expect(const Setup& setup, const Question& question, const ReferenceOdds& wanted,
                    bool in_fractions) {
    CAPTURE(question.reduces);
    CAPTURE(in_fractions);
    Limits limits;
    const Expected found = expect(setup, question, {.wants_fractions = in_fractions}, limits);
    REQUIRE(name_of(found.stopped_by) == "none");
    const Odds& odds = found.odds.value();
    check_quantity(odds.failure, wanted.failure);
    CHECK(found.fault.has_value() == (wanted.failure > 1e-12));
    if (!setup.cost.is_time()) {
      check_quantity(odds.cost.value().least, wanted.expected_cost.least);
    }
    check_quantity(odds.cost.value().most, wanted.expected_cost.most);
    check_quantity(found.mean, wanted.mean);
    REQUIRE(odds.wins.size() == wanted.wins.size());
    for (std::size_t position = 0; position < odds.wins.size(); ++position) {
      check_quantity(odds.wins[position].least, wanted.wins[position].least);
      check_quantity(odds.wins[position].most, wanted.wins[position].most);
    }
    seen_["fraction"] += odds.cost->most.exact && denominator(*odds.cost->most.exact) > 1 ? 1 : 0;
    if (odds.distribution && setup.cost.is_messages()) {
      ++seen_["distribution"];
      for (const auto& [cost, chance] : wanted.distribution) {
        check_quantity({odds.distribution->contains(cost) ? odds.distribution->at(cost) : 0},
                       chance);
      }
    }
  }

  void check_verify(const Setup& setup, Question question, const ReferenceOdds& wanted) {
    question.wants_costliest = true;
    std::vector<Question> ways{unreduced(question), by(Engine::explicit_search, question),
                               question};
    // The symbolic engine gives up on a cycle, and takes long to.
    if (!question.in_rounds && verified(setup, question).coverage.cost.most != unlimited) {
      ways.push_back(by(Engine::symbolic, question));
    }
    for (const Question& way : ways) {
      const Verification found = verified(setup, way);
      if (way.engine == Engine::symbolic && found.stopped_by == Stop::engine) {
        continue;
      }
      CAPTURE(found.engine);
      REQUIRE(answer_of(found) != "violated");
      const CostRange range = found.asked_cost.cost;
      CHECK((setup.cost.is_time() || real_of(range.least) == wanted.cost.least));
      CHECK(real_of(range.most) == wanted.cost.most);
      if (range.most != unlimited && !found.witness.value().script.loop) {
        CHECK(run_witness(setup, *found.witness).cost == range.most);
      }
      ++seen_[std::string(found.engine) + " " + setup.cost.name()];
      seen_["one schedule"] +=
          static_cast<int>(std::ranges::count(found.reductions, "one-schedule"));
    }
  }

  std::size_t most_states_;
  std::map<std::string, int> seen_;
};

TEST_CASE("the costs of the built-in algorithms are the reference checker's") {
  OddsComparison comparison;
  for (const BuiltIn& entry : built_ins()) {
    if (entry.network != NetworkNeed::ring) {
      continue;
    }
    CAPTURE(entry.name);
    Setup setup = setup_of(std::string(entry.name));
    setup.parameters["prefixes"].value = 2;
    setup.parameters["values"].value = 2;
    for (const char* cost : {"time", "bits"}) {
      Question question = on_ring(ring_of({2, 3, 1}));
      question.in_rounds = setup.is_synchronous();
      comparison.check(setup, question, cost);
      comparison.check(setup, {{.size = 3}, {.in_rounds = question.in_rounds}}, cost);
    }
  }
  comparison.check_seen(10, {"time", "bits", "symbolic time", "symbolic bits", "one schedule"});
}

TEST_CASE("the costs and odds of random elections are the reference checker's") {
  OddsComparison comparison;
  for (std::int64_t seed = 5000; seed < 5300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Setup setup = random.below(8) == 0 ? random_setup_with_alarms(seed) : random_setup(seed);
    Question question =
        random.below(2) == 0 ? on_ring(ring_of({5, 3})) : Question{{.size = 2 + random.below(2)}};
    question.in_rounds = setup.is_synchronous() || (random.below(8) == 0 && !setup.can_be_woken());
    question.channels =
        !question.in_rounds && random.below(4) == 0 ? Channels::unordered : Channels::fifo;
    comparison.check(setup, question, cost_names.at(random.below(4)));
  }
  comparison.check_seen(30, {"time", "bits", "own", "messages"});
  comparison.check_seen(5, {"symbolic time", "symbolic bits", "symbolic own", "explicit time",
                            "one schedule", "race with coins"});
}

TEST_CASE("the odds of random gambles are the reference checker's") {
  OddsComparison comparison(200);
  for (std::int64_t seed = 0; seed < 800; ++seed) {
    CAPTURE(seed);
    Random random(seed + 1000);
    Setup setup = random_gamble(seed);
    Question question = on_ring(random.below(4) == 0 ? ring_of({1, 2, 3}) : ring_of({1, 2}));
    question.in_rounds = random.below(6) == 0 && !setup.can_be_woken();
    question.channels =
        !question.in_rounds && random.below(5) == 0 ? Channels::unordered : Channels::fifo;
    setup.rules.max_messages = random.below(8) == 0 ? 5 : unlimited;
    if (random.below(3) == 0) {
      setup.rules.checked = random.below(2) == 0 ? ViolationKinds{ViolationKind::two_leaders}
                                                 : ViolationKinds{ViolationKind::livelock};
    }
    comparison.check(setup, question, cost_names.at(random.below(4)));
  }
  comparison.check_seen(30, {"time", "bits", "own", "messages", "may fail", "race with coins",
                             "cycle", "fraction", "scheduler picks the winner"});
  comparison.check_seen(3, {"avoidable livelock", "distribution"});
}

}  // namespace
}  // namespace ringbound::test
