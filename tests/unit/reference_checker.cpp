#include "reference_checker.hpp"

#include <list>
#include <unordered_map>
#include <utility>

#include "reference_model.hpp"

namespace ringbound::reference {
namespace {

struct Outcome {
  std::size_t to;
  std::uint64_t sent;
};
using Choice = std::vector<Outcome>;  // One action, with each way that its coins can fall.
using Graph = std::vector<std::vector<Choice>>;  // What the scheduler can choose in each state.

// Every execution that breaks a rule goes to the first of these states, and ends there.
constexpr std::size_t failed = 0;
constexpr std::size_t initial = 1;

std::set<std::string> checked(const Problem& problem, std::set<std::string> kinds) {
  std::erase_if(kinds, [&](const std::string& kind) { return problem.unchecked.contains(kind); });
  return kinds;
}

struct Possible {
  Action action;
  std::list<Step> outcomes;  // One for each way that its coins can fall.
};

// The actions whose sends fit, however their coins fall.
std::vector<Possible> possible_in(const Problem& problem, const State& state) {
  const std::vector<Action> actions = possible_actions(problem, state);
  std::vector<Possible> possible;
  possible.reserve(actions.size());
  for (const Action action : actions) {
    std::list<Step> outcomes;
    std::vector<Step::Coin> coins;
    do {
      coins = outcomes.emplace_back(problem, state, action, coins).coins;
      while (!coins.empty() && ++coins.back().value == coins.back().sides) {
        coins.pop_back();
      }
    } while (!coins.empty());
    if (std::ranges::all_of(outcomes, &Step::fits)) {
      possible.emplace_back(Possible{action}).outcomes.swap(outcomes);
    }
  }
  return possible;
}

std::set<std::string> broken_by(const Problem& problem, Action action, const Step& step) {
  std::set<std::string> broken = step.broken;
  if (action.kind != Action::Kind::next_round && !problem.unchecked.contains("invariant") &&
      !meets(problem, step.state, problem.invariant)) {
    broken.insert("invariant");
  }
  return checked(problem, broken);
}

bool are_all_faults(const std::vector<Possible>& possible) {
  return std::ranges::all_of(possible, [](const Possible& each) { return each.action.is_fault(); });
}

std::set<std::string> broken_in(const Problem& problem, const State& state,
                                const std::vector<Possible>& possible) {
  if (has_ended(state)) {
    return checked(problem, broken_at_end(problem, state));
  }
  return are_all_faults(possible) ? checked(problem, {"deadlock"}) : std::set<std::string>();
}

class Exploration {
 public:
  Exploration(const Problem& problem, std::size_t most_states) : problem_(problem) {
    index_of(initial_state(problem));
    for (; !waiting_.empty() && indices_.size() <= most_states; waiting_.pop_front()) {
      graph.push_back(choices_in(waiting_.front()));
    }
    answer.is_complete = waiting_.empty();
    answer.states = indices_.size();
  }

  Graph graph = Graph(initial);
  Answer answer;

 private:
  std::size_t index_of(State state) {
    const auto [entry, is_new] = indices_.try_emplace(state.text(), initial + indices_.size());
    if (is_new) {
      waiting_.push_back(std::move(state));
    }
    return entry->second;
  }

  std::vector<Choice> choices_in(const State& state) {
    std::vector<Choice> choices;
    std::vector<Possible> possible = possible_in(problem_, state);
    std::set<std::string> broken = broken_in(problem_, state, possible);
    if (!broken.empty()) {
      answer.violations.merge(broken);
      return choices;
    }
    for (Possible& each : possible) {
      Choice& outcomes = choices.emplace_back();
      for (Step& step : each.outcomes) {
        broken = broken_by(problem_, each.action, step);
        outcomes.push_back(
            {broken.empty() ? index_of(std::move(step.state)) : failed, step.sends.size()});
        answer.violations.merge(broken);
        answer.observed.merge(step.observed);
      }
    }
    return choices;
  }

  const Problem& problem_;
  std::unordered_map<std::string, std::size_t> indices_;
  std::deque<State> waiting_;
};

// Whether some states each have a choice that stays among them, however its coins fall.
bool has_livelock(const Graph& graph) {
  std::vector<bool> trapped(graph.size(), true);
  const auto stays = [&](const Choice& choice) {
    return std::ranges::all_of(choice, [&](const Outcome& outcome) { return trapped[outcome.to]; });
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t state = graph.size(); state-- > 0;) {
      if (trapped[state] && std::ranges::none_of(graph[state], stays)) {
        trapped[state] = false;
        changed = true;
      }
    }
  }
  return std::ranges::count(trapped, true) > 0;
}

struct Range {
  std::uint64_t fewest;
  std::uint64_t most;
  bool operator==(const Range&) const = default;
};

// Relaxes until nothing changes. On rings this small, a count that reaches `endless` has no bound.
Range count_messages(const Graph& graph) {
  constexpr std::uint64_t endless = 200;
  std::vector<Range> from(graph.size(), {endless, 0});
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t state = graph.size(); state-- > 0;) {
      Range range{graph[state].empty() ? 0 : endless, 0};
      for (const Choice& choice : graph[state]) {
        for (const auto& [to, sent] : choice) {
          range.fewest = std::min(range.fewest, sent + from[to].fewest);
          range.most = std::min(std::max(range.most, sent + from[to].most), endless);
        }
      }
      changed = std::exchange(from[state], range) != range || changed;
    }
  }
  const auto bounded = [](std::uint64_t count) { return count < endless ? count : unbounded; };
  return {bounded(from[initial].fewest), bounded(from[initial].most)};
}

}  // namespace

struct Follower::Possibility {
  State state;
  std::set<std::string> broken = {};
};

Follower::Follower(Problem problem)
    : problem_(std::move(problem)), possibilities_{{initial_state(problem_)}} {}

Follower::~Follower() = default;

bool Follower::take(const Claim& claim) {
  Printer message;
  if (claim.message != nullptr) {
    problem_.algorithm->write_message(*claim.message, message);
  }
  const auto is_claimed = [&](const State& state, Action action) {
    return action.name() == claim.kind && action.position == claim.position &&
           (claim.message == nullptr ||
            (action.port == claim.port &&
             state.processes[action.position].incoming[action.port][action.place].text ==
                 message.printed));
  };
  std::map<std::string, Possibility> next;
  std::uint64_t sends = 0;
  for (Possibility& from : possibilities_) {
    std::vector<Possible> possible = possible_in(problem_, from.state);
    if (!possible.empty() && possible[0].action.kind == Action::Kind::next_round &&
        claim.kind != "lose" && claim.kind != "stop") {
      from.state = possible[0].outcomes.front().state;
      possible = possible_in(problem_, from.state);
    }
    if (!from.broken.empty() || !broken_in(problem_, from.state, possible).empty()) {
      continue;
    }
    for (const auto& [action, outcomes] : possible) {
      for (const Step& step : outcomes) {
        if (is_claimed(from.state, action) &&
            std::ranges::equal(step.coins, claim.coins, {},
                               [](Step::Coin coin) -> std::uint64_t { return coin.value; })) {
          next[step.state.text()] = {step.state, broken_by(problem_, action, step)};
          sends = step.sends.size();
        }
      }
    }
  }
  sent_ += sends;
  possibilities_.clear();
  for (auto& [text, possibility] : next) {
    possibilities_.push_back(std::move(possibility));
  }
  return !possibilities_.empty();
}

bool Follower::has_ended() const {
  return std::ranges::any_of(
      possibilities_, [](const Possibility& one) { return reference::has_ended(one.state); });
}

bool Follower::is_stuck() const {
  return std::ranges::any_of(possibilities_, [&](const Possibility& one) {
    return are_all_faults(possible_in(problem_, one.state));
  });
}

std::set<std::string> Follower::broken() const {
  std::set<std::string> broken;
  for (const Possibility& one : possibilities_) {
    broken.insert(one.broken.begin(), one.broken.end());
    broken.merge(broken_in(problem_, one.state, possible_in(problem_, one.state)));
  }
  if (sent_ > problem_.max_messages) {
    broken.merge(checked(problem_, {"too-many-messages"}));
  }
  return broken;
}

Answer check(const Problem& problem, std::size_t most_states) {
  const Exploration exploration(problem, most_states);
  Answer answer = exploration.answer;
  if (!answer.is_complete) {
    return answer;
  }
  const Range messages = count_messages(exploration.graph);
  answer.fewest = messages.fewest;
  answer.most = messages.most;
  if (answer.most > problem.max_messages) {
    answer.violations.insert("too-many-messages");
  }
  if (has_livelock(exploration.graph)) {
    answer.violations.insert("livelock");
  }
  answer.violations = checked(problem, answer.violations);
  return answer;
}

}  // namespace ringbound::reference
