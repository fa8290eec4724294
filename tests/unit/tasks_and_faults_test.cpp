// With faults, timers, a capacity and tasks too, `verify` and `run` must agree with the reference
// checker. RINGBOUND_SEEDS=20 tries twenty times as many algorithms.
#include <cstdlib>

#include "comparison.hpp"
#include "random_protocol.hpp"
#include "searching.hpp"

namespace ringbound::test {
namespace {

enum class Addition {
  lose,
  duplicate,
  crash,
  early,
  stop,
  timers,
  capacity,
  task,
  anonymous,
  rounds
};

constexpr auto enum_names(Addition) {
  return std::array{"lose",   "duplicate", "crash", "early",     "stop",
                    "timers", "capacity",  "task",  "anonymous", "rounds"};
}

using Additions = EnumSet<Addition>;

constexpr std::uint64_t most_of_a_trial = 1500;

std::int64_t so_many_seeds(std::int64_t usually) {
  const char* factor = std::getenv("RINGBOUND_SEEDS");
  return usually * (factor != nullptr ? std::stoi(factor) : 1);
}

// A generated algorithm, with a model and a question that are drawn from the same seed.
struct ModelTrial {
  ModelTrial(std::int64_t seed, Additions additions)
      : random(Random(seed).fork(7)),
        setup(random_protocol(seed,
                              additions.has(Addition::timers) || additions.has(Addition::early),
                              one_in(3) && !additions.has(Addition::rounds))) {
    for (const Fault fault : enumerators<Fault>()) {
      if (additions.has(static_cast<Addition>(fault))) {
        setup.faults.of_each_kind[fault] = one_in(3) ? 2 : 1;
      }
    }
    setup.capacity = additions.has(Addition::capacity) ? 1 + random.below(2) : unlimited;
    question.size = std::array{1, 2, 2, 2, 3, 3, 3, 4}.at(random.below(8));
    question.in_rounds = additions.has(Addition::rounds);
    question.channels = !question.in_rounds && one_in(3) ? Channels::unordered : Channels::fifo;
    question.unoriented = one_in(4);
    question.is_anonymous = additions.has(Addition::anonymous);
    if (question.is_anonymous) {
      setup.rules.forbidden.add(Feature::id);
      setup.parameters["anonymous"].value = seed % 10 == 7 ? 0 : 1;  // Some read it all the same.
    }
    if (additions.has(Addition::task)) {
      choose_task();
    }
    choose_rules();
    ring_choice = random.below(8);
    resize(question.size);
  }

  bool one_in(std::uint64_t count) { return random.below(count) == 0; }

  void choose_task() {
    RandomTask::Recipe recipe{.seed = random.below(1'000'000), .reads_ids = one_in(3)};
    recipe.rarity = std::array{4, 15, 60, 1000}.at(random.below(4));
    if (question.is_anonymous || one_in(2)) {
      recipe.inputs = {-1, 1};
      setup.parameters["inputs"].value = 1;
    }
    const std::uint64_t functions = 1 + random.below(3);
    recipe.functions.add_if((functions & 1U) != 0, TaskFunction::invariant);
    recipe.functions.add_if((functions & 2U) != 0, TaskFunction::at_end);
    setup.task = std::make_shared<RandomTask>(recipe);
  }

  // Few of these algorithms elect, so the rules of an election are mostly left out.
  void choose_rules() {
    const ViolationKinds all = rules_that_apply(setup);
    if (!question.is_anonymous && one_in(4)) {
      setup.rules.winner = Winner::largest;
    }
    setup.rules.is_partial = !one_in(6);
    setup.rules.checked = {};
    for (const ViolationKind kind : enumerators<ViolationKind>()) {
      const bool is_kept = election_rules.has(kind) && kind != ViolationKind::livelock
                               ? one_in(kind == ViolationKind::no_leader ? 8 : 3)
                               : !one_in(5) || kind == ViolationKind::forbidden;
      setup.rules.checked.add_if(all.has(kind) && (is_kept || !setup.rules.is_partial), kind);
    }
  }

  // The question is of one ring, of a set of ids, of given inputs, or of all rings.
  void resize(std::size_t size) {
    const auto first = [&](auto items) {
      items.resize(size);
      return items;
    };
    question.size = size;
    if (ring_choice < 3 && !question.is_anonymous) {
      question.ids = first(ring_of({4, 9, 2, 7}).ids);
    } else if (ring_choice == 3 && !question.is_anonymous) {
      question.id_set = first(ring_of({0, 5, 6, 20}).ids);
    }
    if (ring_choice % 4 == 0 && setup.parameters["inputs"].value != 0) {
      question.inputs = first(std::vector<std::int64_t>{1, -1, -1, 1});
    }
  }

  Ring ring_of_size(std::size_t size, std::uint64_t seed) const {
    return Instances{.size = size, .channels = question.channels, .unoriented = question.unoriented}
        .draw(setup, seed, IdOrder::random);
  }

  // Makes the ring smaller until `compare` takes it on.
  template <class Compare>
  void on_largest_ring(Compare compare) {
    while (!compare() && question.size > 1) {
      resize(question.size - 1);
    }
  }

  // With a task that has been asked nothing yet.
  void renew_task(std::uint64_t rarity) {
    RandomTask::Recipe recipe = task_of(setup)->recipe();
    recipe.rarity = rarity;
    setup.task = std::make_shared<RandomTask>(recipe);
  }

  Random random;
  Setup setup;
  Question question;
  std::uint64_t ring_choice = 0;
};

Additions mixed_additions(std::int64_t seed, Additions always = {}) {
  Random random = Random(seed).fork(8);
  for (int addition = 0; addition <= number(Addition::anonymous); ++addition) {
    always.add_if(random.below(3) == 0, static_cast<Addition>(addition));
  }
  return always;
}

template <class AdditionsOf>
Comparison compare_models(std::int64_t first_seed, std::int64_t count, AdditionsOf additions_of) {
  Comparison comparison(most_of_a_trial);
  for (std::int64_t seed = first_seed; seed < first_seed + so_many_seeds(count); ++seed) {
    CAPTURE(seed);
    ModelTrial trial(seed, additions_of(seed));
    trial.on_largest_ring([&] { return comparison.check(trial.setup, trial.question); });
  }
  return comparison;
}

TEST_CASE("verify agrees with the reference checker on each fault, timers and a capacity") {
  for (const Addition addition :
       {Addition::lose, Addition::duplicate, Addition::crash, Addition::early, Addition::stop,
        Addition::timers, Addition::capacity}) {
    CAPTURE(name_of(addition));
    compare_models(100'000 * number(addition), 60, [&](auto) {
      return Additions{addition};
    }).check_seen(2, {"n = 1", "n = 2", "n = 3", "none", "no-leader", "racing", "coin", "left"});
  }
}

TEST_CASE("verify agrees with the reference checker on tasks") {
  for (const Additions additions :
       {Additions{Addition::task}, Additions{Addition::task, Addition::anonymous},
        Additions{Addition::task, Addition::rounds},
        Additions{Addition::task, Addition::rounds, Addition::anonymous}}) {
    CAPTURE(additions.has(Addition::anonymous));
    CAPTURE(additions.has(Addition::rounds));
    compare_models(1'000'000, 70, [&](auto) {
      return additions;
    }).check_seen(2, {"n = 1", "n = 3", "none", "invariant", "at-end", "coin"});
  }
}

TEST_CASE("verify agrees with the reference checker on faults in rounds") {
  compare_models(7'000'000, 90, [](std::int64_t seed) {
    Additions additions{Addition::rounds};
    additions.add_if(seed % 3 != 0, Addition::stop);
    additions.add_if(seed % 3 != 1, Addition::lose);
    additions.add_if(seed % 2 == 0, Addition::task);
    return additions;
  }).check_seen(2, {"n = 2", "n = 3", "none", "racing"});
}

TEST_CASE("verify agrees with the reference checker on all of them together") {
  compare_models(2'000'000, 250, [](std::int64_t seed) {
    return mixed_additions(seed);
  }).check_seen(2, {"n = 3", "none", "deadlock", "invariant", "at-end", "livelock", "two-leaders"});
}

TEST_CASE("segments give the reference checker's answer, and the script that cells give") {
  std::map<std::string, int> met;
  for (std::int64_t seed = 6'000'000; seed < 6'000'000 + so_many_seeds(240); ++seed) {
    CAPTURE(seed);
    const Additions additions = seed % 4 == 0 ? Additions() : mixed_additions(seed);
    ModelTrial trial(seed, additions.without({Addition::capacity}));
    Setup& setup = trial.setup;
    if (seed % 7 == 0) {
      setup.rules.checked.add(ViolationKind::too_many_messages);
      setup.rules.limit_messages_to(6);
    }
    const std::size_t size = trial.question.size + seed % 2;
    const Ring ring = trial.ring_of_size(size, seed);
    const reference::Answer expected =
        reference::check(problem_on(ring, setup, false), most_of_a_trial);
    if (!expected.is_complete) {
      continue;
    }
    const std::size_t arcs = 1 + trial.random.below(size);
    const Finding found = searched(setup, ring, by_segments(setup, arcs), false);
    REQUIRE(found.fails == !expected.violations.empty());
    if (!found.fails) {
      CHECK(found.states == expected.states);
      CHECK(found.cost.least == expected.fewest);
      CHECK(found.cost.most == expected.most);
    }
    CHECK(have_one_script(searched(setup, ring, by_segments(setup, arcs), true),
                          searched(setup, ring, by_cells(setup), true)));
    ++met[found.fails ? "fails" : "holds"];
    met["several arcs of several cells"] += arcs > 1 && arcs < size ? 1 : 0;
    met["racing"] += !found.fails && found.cost.least != found.cost.most ? 1 : 0;
  }
  for (const auto& kind : met) {
    CAPTURE(kind.first);
    CHECK(kind.second >= 10);
  }
}

TEST_CASE("no reduction hides from a task anything that it could read") {
  std::size_t compared = 0;
  for (std::int64_t seed = 3'000'000; seed < 3'000'000 + so_many_seeds(200); ++seed) {
    CAPTURE(seed);
    Additions additions{Addition::task};
    additions.add_if(seed % 3 == 0, Addition::anonymous);
    additions.add_if(seed % 8 == 1, Addition::rounds);
    ModelTrial trial(seed, seed % 2 == 0 ? mixed_additions(seed, additions) : additions);
    Setup& setup = trial.setup;
    setup.parameters["anonymous"].value = trial.question.is_anonymous ? 1 : 0;
    setup.rules.checked = rules_that_apply(setup).without(
        election_rules.with({ViolationKind::wrong_winner, ViolationKind::deadlock}));
    trial.on_largest_ring([&] {
      trial.renew_task(unlimited);
      if (!Expectation(setup, trial.question, most_of_a_trial).is_known()) {
        return false;
      }
      const RandomTask::Shown all = task_of(setup)->by_reference;
      for (const Question& question : {trial.question, unreduced(trial.question)}) {
        CAPTURE(question.reduces);
        trial.renew_task(unlimited);
        const Verification result = verified(setup, question);
        REQUIRE(answer_of(result) != "violated");
        const std::set<std::string>& shown = task_of(setup)->by_explorer.values;
        // A task that reads ids is first shown symbols for them, and those answers are dropped.
        CHECK(std::ranges::includes(shown, all.values));
        // So are those of an invariant that turns out to read more than the decisions.
        const bool may_drop = question.reduces && setup.rules.checks(ViolationKind::invariant);
        CHECK((all.has_ids || may_drop || shown == all.values));
        CHECK((!all.has_ids || !question.ids.empty() || result.coverage.task_reads_ids));
      }
      compared += all.values.size();
      return true;
    });
  }
  CHECK(compared > 1000);
}

TEST_CASE("a counterexample has the fewest faults") {
  std::map<std::size_t, int> by_faults;
  for (std::int64_t seed = 4'000'000; seed < 4'000'000 + so_many_seeds(400); ++seed) {
    CAPTURE(seed);
    ModelTrial trial(seed,
                     mixed_additions(seed, {Addition::task, static_cast<Addition>(seed % 4)}));
    Setup& setup = trial.setup;
    setup.rules.checked = setup.rules.checked.without({ViolationKind::no_leader});
    trial.renew_task(15);
    trial.resize(std::min<std::size_t>(trial.question.size, 2));
    Setup fewer = setup;
    for (std::uint32_t faults = 0; faults <= setup.faults.of_each_kind.total(); ++faults) {
      fewer.faults.in_all = faults;
      const Expectation expected(fewer, trial.question, most_of_a_trial);
      if (expected.is_violated) {
        CHECK(verified(setup, trial.question).witness.value().faults() == faults);
        ++by_faults[std::min(faults, 2U)];
      }
      if (expected.is_violated || !expected.is_known()) {
        break;
      }
    }
  }
  CHECK(by_faults[0] >= 10);
  CHECK(by_faults[1] >= 5);
  CHECK(by_faults[2] >= 1);
}

TEST_CASE("whatever run does is an execution of the reference model") {
  std::set<std::string> met;
  for (std::int64_t seed = 5'000'000; seed < 5'000'000 + so_many_seeds(400); ++seed) {
    CAPTURE(seed);
    ModelTrial trial(seed, mixed_additions(seed));
    const Setup& setup = trial.setup;
    const std::size_t size = trial.question.size + seed % 3;
    const Ring ring = trial.ring_of_size(size, seed);
    for (const Schedule schedule : {Schedule::oldest, Schedule::random}) {
      CheckedEvents events(ring, setup, false);
      Limits limits;
      const RunResult result =
          run(setup, ring, {schedule, static_cast<std::uint64_t>(seed), 80}, limits, &events);
      events.check_outcome(result.counts, result.violation);
      if (result.stopped_by == Stop::none && !result.violation && !result.loop) {
        CHECK((events.follower.has_ended() || events.follower.is_stuck()));
      }
      met.merge(events.kinds);
      met.insert(kind_of(result.violation));
    }
  }
  for (const char* name : {"timeout", "early", "lose", "duplicate", "crash", "pass", "none",
                           "deadlock", "invariant", "at-end", "forbidden"}) {
    CAPTURE(name);
    CHECK(met.contains(name));
  }
}

}  // namespace
}  // namespace ringbound::test
