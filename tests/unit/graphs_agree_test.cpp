// `verify` on graphs, against the reference checker and against the search with no reduction.
#include <cstdlib>
#include <numeric>
#include <utility>

#include "api/options/graph_option.hpp"
#include "comparison.hpp"
#include "random_on_graphs.hpp"

namespace ringbound::test {
namespace {

using GraphHabit = RandomOnGraphs::Habit;

// The reference checker's answer, from every network that the question leaves open, one by one.
class GraphExpectation {
 public:
  GraphExpectation(const Setup& setup, const Question& question)
      : setup_(setup), question_(question), problem_(problem_of(setup, question)) {
    for (const SharedGraph& graph : question.graphs->every(question.size)) {
      problem_.ids = question.ids.empty()
                         ? arrange_ids(question.size, question.is_anonymous ? IdOrder::decreasing
                                                                            : IdOrder::increasing)
                         : question.ids;
      do {
        add_numberings(*graph);
      } while (goes_on() && question.ids.empty() && !question.is_anonymous &&
               std::ranges::next_permutation(problem_.ids).found);
    }
  }

  bool is_known() const { return is_complete_ || is_violated_; }
  std::string answer() const { return is_violated_ ? "violated" : answer_of({coverage}); }

  Coverage coverage;
  int networks = 0;

 private:
  using EdgesByPort = std::vector<std::vector<std::size_t>>;  // By position.

  bool goes_on() const { return is_complete_ && !is_violated_; }
  bool may_be_read(const std::string& feature) const {
    return setup_.task || observed_.contains(feature);
  }

  void add_numberings(const Graph& graph) {
    EdgesByPort edges(graph.size);
    for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
      for (const Position end : graph.edges[edge]) {
        edges[number(end)].push_back(edge);
      }
    }
    const auto advance = [](auto& own) { return std::ranges::next_permutation(own).found; };
    do {
      std::vector<std::int64_t> weights = question_.weights;
      while (weights.size() < graph.edges.size()) {
        weights.push_back(std::ssize(weights) + 1);
      }
      do {
        wire(graph, edges, weights);
        add_initiators();
      } while (goes_on() && question_.weights.empty() && may_be_read("weight") && advance(weights));
    } while (goes_on() && question_.ports != Openness::fixed &&
             std::ranges::any_of(edges, advance));
  }

  void wire(const Graph& graph, const EdgesByPort& edges,
            const std::vector<std::int64_t>& weights) {
    problem_.links.assign(graph.size, {});
    problem_.weights.assign(graph.size, {});
    problem_.degrees.clear();
    for (std::size_t at = 0; at < graph.size; ++at) {
      problem_.degrees.push_back(edges[at].size());
      for (std::size_t port = 0; port < edges[at].size(); ++port) {
        const std::size_t edge = edges[at][port];
        const std::size_t other = number(graph.edges[edge][0]) + number(graph.edges[edge][1]) - at;
        problem_.links[at][port] = {other,
                                    std::ranges::find(edges[other], edge) - edges[other].begin()};
        problem_.weights[at][port] = weights[edge];
      }
    }
  }

  void add_initiators() {
    const std::size_t sets = question_.has_any_initiators ? (1U << question_.size) - 1 : 1;
    for (std::size_t sleepers = 0; sleepers < sets; ++sleepers) {
      problem_.passive.clear();
      for (std::size_t at = 0; at < question_.size; ++at) {
        const bool is_left_out = !question_.initiators.empty() &&
                                 std::ranges::count(question_.initiators, position_at(at)) == 0;
        if ((sleepers >> at & 1U) != 0 || is_left_out) {
          problem_.passive.insert(at);
        }
      }
      add_roots();
    }
  }

  void add_roots() {
    const bool is_given = question_.root_choice == Openness::fixed;
    for (std::size_t root = is_given ? number(question_.root) : 0;
         root < question_.size && goes_on(); ++root) {
      problem_.inputs.assign(question_.size, 0);
      problem_.inputs[root] = 1;
      reference::Answer found = reference::check(problem_, most_states / 2);
      ++networks;
      is_violated_ = !found.violations.empty();
      coverage.add({.states = found.states, .cost = {found.fewest, found.most}});
      is_complete_ = found.is_complete && coverage.states <= most_states;
      observed_.merge(found.observed);
      if (is_given || !may_be_read("input")) {
        return;
      }
    }
  }

  const Setup& setup_;
  const Question& question_;
  reference::Problem problem_;
  std::set<std::string> observed_;
  bool is_complete_ = true;
  bool is_violated_ = false;
};

struct GraphCase {
  Setup setup;
  Question question;
};

std::shared_ptr<const Task> task_on_graphs(Random& random) {
  RandomTask::Recipe recipe{.seed = random.next(), .rarity = 4 + random.below(40)};
  recipe.functions.add(random.below(3) == 0 ? TaskFunction::invariant : TaskFunction::at_end);
  recipe.topics = {{"output", ""}, {"output", ""}, {"decision", ""}};
  for (const auto& topic : {std::pair{"field", "parent"},
                            {"input", ""},
                            {"neighbours", ""},
                            {"weights", ""},
                            {"incoming_count", ""},
                            {"incoming_field", "colour"}}) {
    recipe.topics.insert(recipe.topics.end(), random.below(6) == 0 ? 1 : 0, topic);
  }
  return std::make_shared<RandomTask>(recipe);
}

void choose_model(GraphCase& drawn, Random& random) {
  auto& [setup, question] = drawn;
  const std::uint64_t model = random.below(12);
  question.channels = model <= 1 ? Channels::unordered : Channels::fifo;
  question.in_rounds = (model == 2 || model == 3) && !setup.has_timers() && !setup.can_be_woken();
  setup.capacity = model == 4 ? 1 : unlimited;
  if (model == 3 || model == 5 || model == 6) {
    constexpr std::array faults{Fault::lose, Fault::stop, Fault::duplicate, Fault::early};
    setup.faults.of_each_kind[faults.at(random.below(question.in_rounds   ? 2
                                                     : setup.has_timers() ? 4
                                                                          : 3))] = 1;
    setup.faults.in_all = 1;
  }
  question.has_any_initiators = model == 7;
  question.initiators.resize(model == 8 ? 1 : 0, Position{1});
}

GraphCase graph_case(std::int64_t seed, std::span<const char* const> graphs) {
  Random random = Random(seed).fork(2000);
  const auto has = [&](GraphHabit habit) { return RandomOnGraphs::has(Random(seed), habit); };
  GraphCase drawn{seed % 8 == 0             ? setup_of<RandomOnGraphsWithWake>()
                  : has(GraphHabit::timers) ? setup_of<RandomOnGraphsWithTimers>()
                                            : setup_of<RandomOnGraphs>(),
                  {}};
  auto& [setup, question] = drawn;
  setup.parameters["seed"].value = seed;
  question.graphs = std::make_shared<GraphSource>(parse_graph(graphs[random.below(graphs.size())]));
  const bool is_class = question.graphs->is_class;
  question.size = is_class ? 3 : question.graphs->sizes.front();
  choose_model(drawn, random);
  if (random.below(3) == 0) {
    setup.task = task_on_graphs(random);
  }
  if (!has(GraphHabit::ids) && !has(GraphHabit::neighbours) && !has(GraphHabit::elects) &&
      random.below(2) == 0) {
    setup.rules.forbidden.add(Feature::id);
    question.is_anonymous = true;
  } else if (random.below(5) == 0) {
    question.ids = arrange_ids(question.size, IdOrder::random, random.next());
  }
  if (random.below(6) == 0) {
    question.ports = Openness::fixed;
  }
  if (random.below(4) == 0) {
    question.root_choice = Openness::fixed;
    question.root = position_at(random.below(question.size));
  }
  if (const std::size_t edges = question.graphs->draw(question.size, 0)->edges.size();
      !is_class && (edges > 3 || random.below(4) == 0)) {
    question.weights.resize(edges);
    std::iota(question.weights.begin(), question.weights.end(), 1);
    random.shuffle(question.weights);
  }
  setup.rules.checked =
      rules_that_apply(setup).without({ViolationKind::no_leader, ViolationKind::disagreement});
  setup.cost = seed % 3 == 0 ? Cost("own") : Cost();
  question.wants_costliest = seed % 3 != 0;
  return drawn;
}

// With the reductions and without, and each witness on the reference model.
Verification check_reductions_agree(const GraphCase& drawn, std::map<std::string, int>& seen) {
  const auto& [setup, question] = drawn;
  Verification plain = verified(setup, unreduced(question));
  const Verification reduced = verified(setup, question);
  REQUIRE(!plain.error);
  CHECK(answer_of(reduced) == answer_of(plain));
  if (!plain.violation) {
    CHECK(reduced.asked_cost.cost.least == plain.asked_cost.cost.least);
    CHECK(reduced.asked_cost.cost.most == plain.asked_cost.cost.most);
    CHECK((reduced.coverage.rings == plain.coverage.rings));
  }
  for (const Verification* result : {&std::as_const(plain), &reduced}) {
    if (result->violation || question.wants_costliest) {
      check_witness(setup, *result);
    }
  }
  for (const std::string_view name : reduced.reductions) {
    ++seen[(reduced.violation ? "fails by " : "holds by ") + std::string(name)];
  }
  ++seen[kind_of(plain.violation)];
  return plain;
}

// RINGBOUND_SEEDS=N tries N times as many.
std::int64_t graph_seeds(std::int64_t usual) {
  const char* const asked = std::getenv("RINGBOUND_SEEDS");
  return asked != nullptr ? std::stoll(asked) * usual : usual;
}

void check_all_were_seen(std::map<std::string, int>& seen, int times,
                         std::initializer_list<std::string> cases) {
  for (const std::string& name : cases) {
    CAPTURE(name);
    CHECK(seen[name] >= times);
  }
}

}  // namespace

TEST_CASE("generated algorithms on graphs agree with the reference checker") {
  constexpr std::array graphs{"0-1", "0-1,0-1", "0-1,1-2", "0-1,1-2", "0-1,0-2,1-2", "connected"};
  std::map<std::string, int> seen;
  for (std::int64_t seed = 0; seed < graph_seeds(300); ++seed) {
    CAPTURE(seed);
    const GraphCase drawn = graph_case(seed, graphs);
    const GraphExpectation expected(drawn.setup, drawn.question);
    if (!expected.is_known()) {
      continue;
    }
    const Verification plain = check_reductions_agree(drawn, seen);
    CHECK(answer_of(plain) == expected.answer());
    if (plain.violation) {
      check_kind(drawn.setup, drawn.question, plain);
      continue;
    }
    if (expected.networks == 1 && !drawn.question.in_rounds) {
      CHECK(plain.coverage.states == expected.coverage.states);
    }
    for (const std::string& feature : names_of(plain.coverage.observed)) {
      ++seen[feature];
    }
    ++seen[drawn.question.in_rounds      ? "rounds"
           : !drawn.setup.faults.empty() ? "faults"
                                         : std::string(name_of(drawn.question.channels))];
  }
  check_all_were_seen(seen, 2,
                      {"none", "property", "livelock", "at-end", "coin", "weight", "input",
                       "neighbour", "timer", "rounds", "faults", "unordered"});
}

TEST_CASE("lazy ports and automorphisms change no answer") {
  constexpr std::array graphs{"0-1,1-2",     "0-1,0-2,1-2", "0-1,0-2,0-3",
                              "0-1,1-2,2-3", "0-1,0-1,1-2", "connected"};
  std::map<std::string, int> seen;
  for (std::int64_t seed = 0; seed < graph_seeds(200); ++seed) {
    CAPTURE(seed);
    const GraphCase drawn = graph_case(100'000 + seed, graphs);
    // One network must be small, since the plain search takes hundreds.
    Question one = drawn.question;
    one.ids = arrange_ids(one.size, IdOrder::decreasing);
    one.ports = Openness::fixed;
    if (verified(drawn.setup, unreduced(one)).coverage.states <= most_states) {
      check_reductions_agree(drawn, seen);
    }
  }
  check_all_were_seen(seen, 5,
                      {"holds by lazy-ports", "fails by lazy-ports", "holds by automorphisms",
                       "fails by automorphisms"});
}

}  // namespace ringbound::test
