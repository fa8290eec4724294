// Compares what `verify` and `run` do with the reference checker.
#pragma once

#include <algorithm>
#include <map>

#include "random_algorithm.hpp"
#include "random_task.hpp"
#include "reference_checker.hpp"
#include "verifying.hpp"

namespace ringbound::test {

// Rings with more configurations are left out, to keep the tests quick.
inline constexpr std::size_t most_states = 3000;

inline std::set<std::string> names_of(Features features) {
  std::set<std::string> names;
  for (const Feature feature : enumerators<Feature>()) {
    if (features.has(feature)) {
      names.emplace(name_of(feature));
    }
  }
  return names;
}

inline reference::Problem problem_of(const Setup& setup, const Question& question) {
  reference::Problem problem{.algorithm = setup.algorithm.get(),
                             .ids = question.ids,
                             .unordered = question.channels == Channels::unordered,
                             .in_rounds = question.in_rounds,
                             .max_messages = setup.rules.max_messages,
                             .winner = std::string(name_of(setup.rules.winner)),
                             .forbidden = names_of(setup.rules.forbidden)};
  problem.everyone = setup.rules.asks_of_everyone() ? name_of(setup.rules.everyone) : "";
  problem.cost = setup.cost.name();
  problem.agreement = setup.rules.asks_for_agreement() ? name_of(setup.rules.problem) : "";
  for (const auto& [name, parameter] : setup.parameters) {
    problem.parameters[name] = parameter.value;
  }
  for (const Fault fault : enumerators<Fault>()) {
    problem.faults[std::string(name_of(fault))] = setup.faults.of_each_kind[fault];
  }
  problem.faults_in_all = setup.faults.in_all;
  problem.capacity = setup.capacity;
  problem.inputs = question.inputs;
  if (const RandomTask* task = task_of(setup)) {
    problem.invariant = task->for_reference(TaskFunction::invariant);
    problem.at_end = task->for_reference(TaskFunction::at_end);
  }
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (!setup.rules.checks(kind)) {
      problem.unchecked.emplace(name_of(kind));
    }
  }
  return problem;
}

// The reference checker's answer to a whole question, put together ring by ring.
class Expectation {
 public:
  Expectation(const Setup& setup, const Question& question, std::uint64_t most_in_all = unlimited)
      : question_(question),
        task_(task_of(setup)),
        inputs_(setup.task ? setup.task->definition().inputs : std::vector<std::int64_t>()),
        most_in_all_(most_in_all),
        problem_(problem_of(setup, question)) {
    if (question.is_anonymous && question.ids.empty()) {
      problem_.ids = arrange_ids(question.size, IdOrder::decreasing);
    }
    if (!problem_.ids.empty()) {
      add_orientations();
      return;
    }
    // A task or given inputs can tell a ring from its rotations.
    const int kept_in_place =
        task_ != nullptr || !question.inputs.empty() || !question.initiators.empty() ? 0 : 1;
    std::vector<std::uint64_t> ranks;
    for (std::uint64_t rank = 1; rank <= question.size; ++rank) {
      ranks.push_back(rank);
    }
    std::vector<std::vector<std::uint64_t>> mosts;
    do {
      mosts.push_back(add_id_sets(ranks));
    } while (std::next_permutation(ranks.begin() + kept_in_place, ranks.end()));
    // An arrangement that was tried before any value was read costs the same with each id set.
    for (std::vector<std::uint64_t>& by_id_set : mosts) {
      by_id_set.resize(question.wants_histogram ? mosts.back().size() : 0, by_id_set[0]);
      for (const std::uint64_t most : by_id_set) {
        ++coverage.histogram[most];
      }
    }
  }

  bool is_known() const { return is_complete_ || is_violated; }
  std::string answer() const { return is_violated ? "violated" : answer_of({coverage}); }

  bool is_violated = false;
  Coverage coverage;
  std::set<std::string> observed;

 private:
  // These return the most messages of the rings that they add.
  std::vector<std::uint64_t> add_id_sets(const std::vector<std::uint64_t>& ranks) {
    std::vector<std::uint64_t> most;
    const auto id_sets = [&] {
      const bool are_read =
          observed.contains("value") || (task_ != nullptr && task_->by_reference.has_ids);
      return are_read && question_.id_set.empty() ? 3U : 1U;
    };
    for (std::size_t set = 0; set < id_sets(); ++set) {
      problem_.ids.clear();
      for (const std::uint64_t rank : ranks) {
        problem_.ids.push_back(RawId{std::array{rank, ranks.size() + rank, 3 * rank - 1}.at(set)});
        if (!question_.id_set.empty()) {
          problem_.ids.back() = question_.id_set[rank - 1];
        }
      }
      most.push_back(add_orientations());
    }
    return most;
  }

  std::uint64_t add_orientations() {
    const std::size_t orientations = question_.unoriented ? 1U << question_.size : 1;
    std::uint64_t most = 0;
    for (std::size_t bits = 0; bits < orientations && is_complete_ && !is_violated; ++bits) {
      problem_.swapped.clear();
      for (std::size_t position = 0; position < question_.size; ++position) {
        if ((bits >> position & 1U) != 0) {
          problem_.swapped.insert(position);
        }
      }
      most = std::max(most, add_initiators());
    }
    return most;
  }

  std::uint64_t add_initiators() {
    const std::size_t everyone = (std::size_t{1} << question_.size) - 1;
    std::size_t given = question_.initiators.empty() ? everyone : 0;
    for (const Position initiator : question_.initiators) {
      given |= std::size_t{1} << number(initiator);
    }
    std::uint64_t most = 0;
    for (std::size_t bits = question_.has_any_initiators ? 1 : given; bits <= given; ++bits) {
      problem_.passive.clear();
      for (std::size_t position = 0; position < question_.size; ++position) {
        if ((bits >> position & 1U) == 0) {
          problem_.passive.insert(position);
        }
      }
      problem_.inputs = question_.inputs;
      most = std::max(most, add_inputs());
    }
    return most;
  }

  // Gives an input to each process that has none yet.
  std::uint64_t add_inputs() {
    if (!is_complete_ || is_violated) {
      return 0;
    }
    if (!inputs_.empty() && problem_.inputs.size() < question_.size) {
      std::uint64_t most = 0;
      for (const std::int64_t input : inputs_) {
        problem_.inputs.push_back(input);
        most = std::max(most, add_inputs());
        problem_.inputs.pop_back();
      }
      return most;
    }
    reference::Answer found = reference::check(problem_, most_states);
    is_violated = !found.violations.empty();
    coverage.add({.states = found.states, .cost = {found.fewest, found.most}});
    is_complete_ = found.is_complete && coverage.states <= most_in_all_;
    observed.merge(found.observed);
    return found.most;
  }

  const Question& question_;
  const RandomTask* task_;
  std::vector<std::int64_t> inputs_;
  std::uint64_t most_in_all_;
  reference::Problem problem_;
  bool is_complete_ = true;
};

inline reference::Problem problem_on(const Ring& ring, const Setup& setup, bool in_rounds) {
  reference::Problem problem =
      problem_of(setup, {{.ids = ring.ids, .channels = ring.channels}, {.in_rounds = in_rounds}});
  problem.inputs = ring.inputs;
  for (std::size_t position = 0; ring.graph && position < ring.size(); ++position) {
    auto& links = problem.links.emplace_back();
    auto& weights = problem.weights.emplace_back();
    problem.degrees.push_back(ring.degree(position_at(position)));
    for (std::size_t port = 0; port < problem.degrees.back(); ++port) {
      if (ring.has_link(position_at(position), port_at(port))) {
        const Channel far = ring.channel_from(position_at(position), port_at(port));
        links[port] = {number(receiver_of(far)), number(port_of(far))};
        weights[port] = ring.weight(position_at(position), port_at(port));
      }
    }
  }
  for (std::size_t position = 0; position < ring.passive.size(); ++position) {
    if (ring.passive[position]) {
      problem.passive.insert(position);
    }
  }
  for (std::size_t position = 0; position < ring.swapped.size(); ++position) {
    if (ring.swapped[position]) {
      problem.swapped.insert(position);
    }
  }
  return problem;
}

// Checks that the reference model allows each event.
class CheckedEvents final : public EventSink {
 public:
  CheckedEvents(const Ring& ring, const Setup& setup, bool in_rounds)
      : follower(problem_on(ring, setup, in_rounds)) {}
  explicit CheckedEvents(const reference::Problem& problem) : follower(problem) {}

  void record(const Event& event) override {
    const Envelope* message = event.delivered;
    const std::string kind(name_of(event.kind));
    CAPTURE(kind);
    is_legal_ =
        is_legal_ && follower.take({kind, number(event.process),
                                    message ? number(port_of(message->channel)) : 0U,
                                    message ? &message->body : nullptr, event.effects.coins});
    kinds.insert(kind);
  }

  void check_outcome(const Counts& counts, const std::optional<Violation>& violation) const {
    CHECK(is_legal_);
    CHECK(follower.sent() == counts.sent);
    CAPTURE(kind_of(violation));
    if (violation && violation->kind != ViolationKind::livelock) {
      CHECK(follower.broken().contains(kind_of(violation)));
    } else {
      CHECK(follower.broken().empty());
    }
  }

  reference::Follower follower;
  std::set<std::string> kinds;

 private:
  bool is_legal_ = true;
};

inline void check_witness(const Setup& setup, const Verification& result) {
  const Witness& witness = result.witness.value();
  CheckedEvents events(witness.ring, setup, witness.in_rounds);
  const WitnessRun ran = run_witness(setup, witness, &events);
  const Counts& counts = ran.counts;
  CHECK(kind_of(ran.violation) == kind_of(result.violation));
  events.check_outcome(counts, ran.violation);
  if (!result.violation && !witness.script.loop) {
    const Coverage& coverage = result.coverage;
    CHECK(counts.sent >= coverage.cost.least);
    CHECK((counts.sent == coverage.cost.most || coverage.cost.most == unlimited));
    const bool may_be_stuck =
        setup.capacity != unlimited && !setup.rules.checks(ViolationKind::deadlock);
    CHECK((events.follower.has_ended() || may_be_stuck));
  }
}

// The counterexample's own ring, which may be smaller, must allow that kind of violation.
inline void check_kind(const Setup& setup, const Question& question, const Verification& result) {
  const reference::Answer found = reference::check(
      problem_on(result.witness.value().ring, setup, question.in_rounds), most_states);
  CAPTURE(kind_of(result.violation));
  CHECK((!found.is_complete || found.violations.contains(kind_of(result.violation))));
}

// Compares answers, and counts what kinds of case it has met.
class Comparison {
 public:
  // It leaves out a question whose rings together have more configurations.
  explicit Comparison(std::uint64_t most_in_all = unlimited) : most_in_all_(most_in_all) {}

  // Returns false, and checks nothing, if the question is too large for the reference checker.
  bool check(const Setup& setup, const Question& question) {
    const Expectation expected(setup, question, most_in_all_);
    if (!expected.is_known()) {
      return false;
    }
    const Verification plain = check_engines(setup, question);
    CHECK(answer_of(plain) == expected.answer());
    ++seen_[kind_of(plain.violation)];
    ++seen_["n = " + std::to_string(question.size)];
    if (plain.violation) {
      check_kind(setup, question, plain);
      return true;
    }
    if (setup.capacity == unlimited) {  // Else a step that never fits is seen too.
      CHECK(names_of(plain.coverage.observed) == expected.observed);
    }
    if (!question.ids.empty() && !question.in_rounds) {
      CHECK(plain.coverage.states == expected.coverage.states);
    }
    for (const std::string& feature : expected.observed) {
      ++seen_[feature];
    }
    seen_["unbounded"] += plain.coverage.cost.most == unlimited ? 1 : 0;
    seen_["endless"] += plain.coverage.cost.empty() ? 1 : 0;
    seen_["racing"] += plain.coverage.cost.least != plain.coverage.cost.most ? 1 : 0;
    return true;
  }

  void check_largest(const Setup& setup, Question question) {
    while (!check(setup, question)) {
      REQUIRE(--question.size > 0);
    }
  }

  // Compares the engines with each other, and returns the unreduced result.
  Verification check_engines(const Setup& setup, Question question) {
    CAPTURE(question.size);
    question.wants_costliest = true;
    Verification plain = verified(setup, unreduced(question));
    const std::string answer = answer_of(plain);
    check_witness(setup, plain);
    for (const Engine engine : {Engine::explicit_search, Engine::automatic}) {
      const Verification reduced = verified(setup, by(engine, question));
      CHECK(answer_of(reduced) == answer);
      check_witness(setup, reduced);
      for (const std::string_view name : reduced.reductions) {
        const std::string verdict = reduced.violation ? "fails by " : "holds by ";
        seen_[verdict + std::string(name)] += engine == Engine::explicit_search ? 1 : 0;
      }
    }
    if (!question.in_rounds && setup.is_plain() && !setup.rules.checks(ViolationKind::at_end) &&
        !setup.rules.asks_for_agreement()) {
      check_symbolic(setup, question, plain);
    }
    return plain;
  }

  void check_seen(int times, std::initializer_list<std::string> cases) {
    for (const std::string& name : cases) {
      CAPTURE(name);
      CHECK(seen_[name] >= times);
    }
  }

 private:
  // It may give up only where there can be a cycle: a search that is violated need not have met it.
  // Giving up takes long, so on larger rings it is not asked where a cycle is likely.
  void check_symbolic(const Setup& setup, const Question& question, const Verification& plain) {
    const bool may_cycle = plain.violation || plain.coverage.cost.most == unlimited;
    if (may_cycle && question.size >= 3 && has_cycles(setup)) {
      return;
    }
    const Verification symbolic = verified(setup, by(Engine::symbolic, question));
    if (symbolic.stopped_by == Stop::engine) {
      CHECK(may_cycle);
      return;
    }
    CHECK(answer_of(symbolic) == answer_of(plain));
    check_witness(setup, symbolic);
    if (!plain.violation && !question.ids.empty() && !question.unoriented) {
      CHECK(symbolic.coverage.states == plain.coverage.states);
    }
    ++seen_[plain.violation ? "symbolic violation" : "symbolic proof"];
  }

  std::uint64_t most_in_all_;
  std::map<std::string, int> seen_;
};

}  // namespace ringbound::test
