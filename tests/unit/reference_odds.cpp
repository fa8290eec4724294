// The reference checker's costs and probabilities. Where the explorer marks old messages, it gives
// each a deadline; and where that solves equations, it iterates until nothing changes.
#include <bit>
#include <cmath>
#include <functional>
#include <unordered_map>

#include "reference_model.hpp"

namespace ringbound::reference {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

struct Ruler final : abi::FieldWriter {
  explicit Ruler(std::uint64_t size) : ring_size(size) {}

  std::uint64_t ring_size;
  std::uint64_t length = 0;

  void null() override { length += 1; }
  void boolean(bool /*value*/) override { length += 1; }
  void integer(bool /*negative*/, std::uint64_t magnitude) override {
    length += magnitude == 0 ? 1 : std::bit_width(magnitude);
  }
  void text(std::string_view value) override { length += 8 * value.size(); }
  void spelled(std::string_view /*shown*/, std::uint64_t bits) override { length += bits; }
  void id(RawId /*value*/) override { length += std::bit_width(ring_size); }
  void begin_list() override {}
  void end_list() override {}
  void begin_record() override {}
  void key(std::string_view /*name*/) override {}
  void end_record() override {}
};

// A configuration, with all that its costs and the limit on messages depend on.
struct Moment {
  State state;
  std::uint64_t sent = 0;  // Only under a limit.
  // For time. By channel and place: how long after the last event each message is due.
  std::vector<std::vector<int>> due = {};
  std::uint64_t rounds_since_a_delivery = 0;

  std::string text() const {
    std::string text = state.text() + "\n" + std::to_string(sent);
    text.append(" ").append(std::to_string(rounds_since_a_delivery));
    for (const std::vector<int>& channel : due) {
      text += '|';
      for (const int wait : channel) {
        text += std::to_string(wait);
      }
    }
    return text;
  }
};

struct Way {
  std::size_t to;
  double chance;
  double cost;
};
using Ways = std::vector<Way>;  // One action.
using Values = std::vector<double>;

class Tree {
 public:
  static constexpr std::size_t failed = 0;
  static constexpr std::size_t first = 1;

  Tree(const Problem& problem, std::size_t most_states) : problem_(problem) {
    const std::size_t size = problem.ids.size();
    index_of({.state = initial_state(problem), .due = std::vector<std::vector<int>>(2 * size)});
    for (; !waiting_.empty() && indices_.size() <= most_states; waiting_.pop_front()) {
      add(waiting_.front());
    }
    is_complete = waiting_.empty();
  }

  std::vector<std::vector<Ways>> actions{first};
  std::vector<std::vector<RawId>> leaders{first};
  bool is_complete = false;
  bool reads_values = false;

 private:
  bool breaks(const std::set<std::string>& kinds) const {
    return !std::ranges::includes(problem_.unchecked, kinds);
  }

  std::size_t index_of(Moment moment) {
    const auto [entry, is_new] = indices_.try_emplace(moment.text(), first + indices_.size());
    if (is_new) {
      waiting_.push_back(std::move(moment));
    }
    return entry->second;
  }

  void add(const Moment& from) {
    std::vector<Ways> all;
    for (const Action action : possible_actions(problem_, from.state)) {
      all.push_back(ways_of(from, action));
    }
    if (all.empty() && breaks(broken_at_end(problem_, from.state))) {
      all.push_back({{failed, 1, 0}});
    }
    actions.push_back(all);
    leaders.push_back(all.empty() ? leaders_of(problem_, from.state) : std::vector<RawId>());
  }

  Ways ways_of(const Moment& from, Action action) {
    Ways ways;
    std::vector<Step::Coin> coins;
    do {
      Step step(problem_, from.state, action, coins);
      coins = step.coins;
      reads_values = reads_values || step.observed.contains("value");
      double chance = 1;
      for (const Step::Coin& coin : coins) {
        chance /= static_cast<double>(coin.sides);
      }
      Moment next{step.state, from.sent, from.due, from.rounds_since_a_delivery};
      const std::uint64_t cost =
          problem_.cost == "time" ? time_of(from, action, next) : cost_of(step);
      if (problem_.max_messages != unbounded &&
          (next.sent += step.sends.size()) > problem_.max_messages) {
        step.broken.insert("too-many-messages");
      }
      ways.push_back({breaks(step.broken) ? failed : index_of(std::move(next)), chance,
                      static_cast<double>(cost)});
      while (!coins.empty() && ++coins.back().value == coins.back().sides) {
        coins.pop_back();
      }
    } while (!coins.empty());
    return ways;
  }

  std::uint64_t cost_of(Step& step) const {
    std::uint64_t bits = 0;
    for (const abi::Send& send : step.sends) {
      Ruler ruler(problem_.ids.size());
      problem_.algorithm->write_message(send.body, ruler);
      bits += std::max<std::uint64_t>(ruler.length, 1);
    }
    step.counted["messages"] = step.sends.size();
    step.counted["bits"] = bits;
    return step.counted[problem_.cost];
  }

  // An event is put off until the first deadline.
  std::uint64_t time_of(const Moment& from, Action action, Moment& next) const {
    if (problem_.in_rounds) {
      if (action.kind == Action::Kind::next_round) {
        next.rounds_since_a_delivery +=
            std::max<std::uint64_t>(next.state.round - from.state.round, 1);
      }
      return action.kind == Action::Kind::deliver ? std::exchange(next.rounds_since_a_delivery, 0)
                                                  : 0;
    }
    const bool must_start = !problem_.algorithm->defines(Handler::wake) &&
                            std::ranges::any_of(from.state.processes, &Process::has_to_start);
    int wait = must_start || !has_messages(from.state) ? 0 : 1;
    for (const std::vector<int>& channel : from.due) {
      wait = channel.empty() ? wait : std::min(wait, std::ranges::min(channel));
    }
    for (std::size_t channel = 0; channel < from.due.size(); ++channel) {
      const auto messages = [&](const State& state) -> const std::vector<Message>& {
        return state.processes[channel / 2].incoming.at(channel % 2);
      };
      std::vector<std::pair<std::string, int>> left;
      for (std::size_t place = 0; place < from.due[channel].size(); ++place) {
        if (action.kind != Action::Kind::deliver || place != action.place ||
            channel != 2 * action.position + action.port) {
          left.emplace_back(messages(from.state)[place].text, from.due[channel][place] - wait);
        }
      }
      // Those that were there before come in their old order, and the others have just been sent.
      next.due[channel].clear();
      auto kept = left.begin();
      for (const Message& message : messages(next.state)) {
        next.due[channel].push_back(
            kept != left.end() && kept->first == message.text ? kept++->second : 1);
      }
    }
    return wait;
  }

  const Problem& problem_;
  std::unordered_map<std::string, std::size_t> indices_;
  std::deque<Moment> waiting_;
};

using Worth = std::function<double(const Ways&, const Values&)>;

// Gives each state that has actions the worth of its best one, until nothing changes.
Values settle(const Tree& tree, Values values, bool maximises, const Worth& worth) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t state = values.size(); state-- > 0;) {
      double best = tree.actions[state].empty() ? values[state] : maximises ? 0 : infinite;
      for (const Ways& ways : tree.actions[state]) {
        best =
            maximises ? std::max(best, worth(ways, values)) : std::min(best, worth(ways, values));
      }
      changed = std::abs(std::exchange(values[state], best) - best) > 1e-15 * std::min(best, 1e9) ||
                changed;
    }
  }
  return values;
}

// `otherwise` is for the states that have actions.
Values at_ends(const Tree& tree, double otherwise,
               const std::function<double(std::size_t)>& value) {
  Values values;
  for (std::size_t state = 0; state < tree.actions.size(); ++state) {
    values.push_back(tree.actions[state].empty() ? value(state) : otherwise);
  }
  return values;
}

Values chances(const Tree& tree, bool maximises, const std::function<double(std::size_t)>& counts) {
  return settle(tree, at_ends(tree, 0, counts), maximises,
                [](const Ways& ways, const Values& values) {
                  double sum = 0;
                  for (const Way& way : ways) {
                    sum += way.chance * values[way.to];
                  }
                  return sum;
                });
}

// On rings this small, a cost that reaches `endless` has no bound.
Span single_costs(const Tree& tree) {
  constexpr double endless = 400;
  const auto extreme = [&](bool maximises) {
    const Worth worth = [&](const Ways& ways, const Values& values) {
      const auto [low, high] =
          std::ranges::minmax(ways, {}, [&](Way way) { return way.cost + values[way.to]; });
      const Way& way = maximises ? high : low;
      return way.cost + values[way.to] < endless ? way.cost + values[way.to] : infinite;
    };
    const Values start = at_ends(tree, maximises ? 0 : infinite, [](std::size_t) { return 0; });
    return settle(tree, start, maximises, worth)[Tree::first];
  };
  return {extreme(false), extreme(true)};
}

// The least comes down from above, so that going round for ever at no cost is no way to end.
Span expected_costs(const Tree& tree) {
  const auto extreme = [&](bool maximises) {
    const Values ends = chances(tree, !maximises, [](std::size_t) { return 1; });
    Values start = at_ends(tree, maximises ? 0 : 1e5, [](std::size_t) { return 0; });
    const Worth worth = [&](const Ways& ways, const Values& values) {
      double sum = 0;
      for (const Way& way : ways) {
        sum += ends[way.to] > 1 - 1e-9 ? way.chance * (way.cost + values[way.to]) : infinite;
      }
      return sum;
    };
    return ends[Tree::first] > 1 - 1e-9 ? settle(tree, start, maximises, worth)[Tree::first]
                                        : infinite;
  };
  return {extreme(false), extreme(true)};
}

// Under the scheduler that always takes the last action.
std::map<std::uint64_t, double> distribution_of(const Tree& tree) {
  constexpr double highest = 24;
  constexpr int most_steps = 500;
  std::map<std::uint64_t, double> distribution;
  std::map<std::pair<std::size_t, double>, double> now{{{Tree::first, 0}, 1}};
  for (int step = 0; step < most_steps; ++step) {
    for (const auto& [where, chance] : std::exchange(now, {})) {
      const auto& [state, cost] = where;
      if (tree.actions[state].empty()) {
        distribution[static_cast<std::uint64_t>(cost)] += chance;
        continue;
      }
      for (const Way& way : tree.actions[state].back()) {
        if (cost + way.cost <= highest && chance > 1e-15) {
          now[{way.to, cost + way.cost}] += chance * way.chance;
        }
      }
    }
  }
  return distribution;
}

}  // namespace

std::optional<Odds> weigh(const Problem& problem, std::size_t most_states) {
  Problem lawless = problem;
  lawless.max_messages = unbounded;
  lawless.unchecked = {"two-leaders", "no-leader", "disagreement", "decision-changed",
                       "property",    "forbidden", "wrong-winner", "undecided"};
  const Tree whole(lawless, most_states);
  if (!whole.is_complete) {
    return std::nullopt;
  }
  const Tree judged(problem, most_states);
  if (!judged.is_complete) {
    return std::nullopt;
  }
  Odds odds{single_costs(whole), expected_costs(whole)};
  const auto fails = [](std::size_t state) { return state == Tree::failed; };
  odds.failure = problem.unchecked.contains("livelock")
                     ? chances(judged, true, fails)[Tree::first]
                     : 1 - chances(judged, false, std::not_fn(fails))[Tree::first];
  for (const RawId id : problem.ids) {
    const auto wins = [&](std::size_t state) {
      return std::ranges::count(whole.leaders[state], id);
    };
    odds.wins.push_back(
        {chances(whole, false, wins)[Tree::first], chances(whole, true, wins)[Tree::first]});
  }
  if (problem.cost == "messages") {
    odds.distribution = distribution_of(whole);
  }
  odds.reads_values = whole.reads_values;
  return odds;
}

}  // namespace ringbound::reference
