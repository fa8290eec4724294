#include "explorer/system/round_system.hpp"

#include <absl/container/flat_hash_set.h>

#include "model/every_coin.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {
namespace {

// A round that sets alarms for itself may never end, so a long one is taken in parts.
constexpr std::size_t most_steps_at_once = 1 << 12;

}  // namespace

class RoundSystem::Coins final : public EveryCoin {
 public:
  explicit Coins(LazyOrder& order) : order_(order) {}

  bool less(RawId first, RawId second) override { return order_.less(first, second); }

 private:
  LazyOrder& order_;
};

// One way in which a round can go, as far as it has been played.
struct RoundSystem::Outcome {
  Rounds rounds;
  Script script = {};
  std::uint32_t one_in = 1;
  bool is_fault = false;

  bool fails() const { return script.error || rounds.execution().violation(); }
};

RoundSystem::RoundSystem(const Search& search)
    : search_(search),
      setup_(search.setup()),
      coins_(std::make_unique<Coins>(search.order)),
      key_(*setup_.algorithm) {
  setup_.rules.limit_messages_to(unlimited);
  Rounds initial(setup_, search.ring, *coins_);
  intern(initial);
  entries_.push_back({.expansion = Expansion::cut});
}

RoundSystem::~RoundSystem() = default;

Expansion RoundSystem::list(const Origin<Index>& origin, Successors<Index>& successors) {
  const Entry& entry = entries_[*origin.configuration];
  if (!entry.expansion) {
    work_out(*origin.configuration);
  }
  for (auto [to, label] : entry.transitions) {
    label.fails |= !search_.rules().allow_messages(std::uint64_t{origin.sent} + label.sent);
    if (label.fails && !search_.weighs_chances) {
      return Expansion::fails;
    }
    *successors.draft(origin) = label.fails ? *origin.configuration : to;
    successors.keep<true>(origin, label);
  }
  return *entry.expansion;
}

void RoundSystem::work_out(Index from) {
  Entry& entry = entries_[from];
  const Counts& before = entry.rounds->execution().counts();
  const bool is_over_budget =
      search_.depth == unlimited && before.events > default_budget(search_.ring.size());
  if (!entry.has_ended && (entry.rounds->saturated() || is_over_budget)) {
    search_.limits.stop(is_over_budget ? Stop::budget : Stop::round);
  }
  search_.throw_if_stopped();
  Expansion expansion = entry.has_ended ? Expansion::ends : Expansion::listed;
  for (Outcome& outcome : entry.has_ended ? std::vector<Outcome>() : outcomes_from(*entry.rounds)) {
    if (outcome.script.error || (outcome.fails() && !search_.weighs_chances)) {
      expansion = Expansion::fails;
      break;
    }
    if (search_.steps.is_logging() && entry.transitions.empty()) {
      ports_.examine(*entry.rounds, outcome.script, outcome.rounds);
    }
    const Counts after = outcome.rounds.execution().counts();
    const bool is_cut = after.events >= search_.depth && !outcome.rounds.quiescent();
    const TransitionLabel label{
        static_cast<std::uint32_t>(after.sent - before.sent),
        static_cast<std::uint32_t>(after.events - before.events),
        entry.transitions.empty() || outcome.is_fault,
        outcome.rounds.execution().cost() - entry.rounds->execution().cost(),
        outcome.one_in,
        outcome.fails()};
    entry.transitions.emplace_back(label.fails ? from
                                   : is_cut    ? past_the_depth
                                               : intern(outcome.rounds),
                                   label);
  }
  entry.expansion = expansion;
  entry.rounds.reset();
}

std::vector<RoundSystem::Outcome> RoundSystem::outcomes_from(const Rounds& from) {
  std::vector<Outcome> outcomes = play_round(from);
  for (const Action& fault : from.faults()) {
    Rounds& rounds = outcomes.emplace_back(Outcome{from, {{{fault}}}, 1, true}).rounds;
    rounds.take(fault);
    if (rounds.quiescent()) {
      rounds.execution().judge_end();
    }
  }
  return outcomes;
}

// Outcomes that have become equal are merged after each step that draws, or their number would be
// the product of all the round's coins. The list ends at the first that fails.
std::vector<RoundSystem::Outcome> RoundSystem::play_round(const Rounds& from) {
  if (search_.weighs_chances) {
    return play_one_draw(from);
  }
  std::vector<Outcome> finished;
  std::deque<Outcome> unfinished{{from}};
  absl::flat_hash_set<std::string> seen;
  for (; !unfinished.empty(); unfinished.pop_front()) {
    do {
      search_.throw_if_stopped();
      Outcome next = unfinished.front();
      play_until_coins(next);
      if (next.fails()) {
        finished.push_back(std::move(next));
        coins_->reset();
        return finished;
      }
      const Counts& counts = next.rounds.execution().counts();
      if (counts.coins == from.execution().counts().coins ||
          seen.insert(fmt::format("{} {} {} {}", counts.events, counts.sent,
                                  next.rounds.execution().cost(), key_of(next.rounds)))
              .second) {
        is_over(next) ? finished.push_back(std::move(next)) : unfinished.push_back(std::move(next));
      }
    } while (coins_->advance());
  }
  return finished;
}

// A transition then ends at a step that draws, so that its chance is that of one step's coins.
std::vector<RoundSystem::Outcome> RoundSystem::play_one_draw(const Rounds& from) {
  std::vector<Outcome> outcomes;
  do {
    search_.throw_if_stopped();
    play_until_coins(outcomes.emplace_back(Outcome{from}));
    outcomes.back().one_in = coins_->outcomes();
  } while (coins_->advance());
  return outcomes;
}

void RoundSystem::play_until_coins(Outcome& outcome) {
  Execution& execution = outcome.rounds.execution();
  std::vector<Script::Step>& steps = outcome.script.steps;
  try {
    do {
      steps.push_back({outcome.rounds.next_action()});
      outcome.rounds.step();
      steps.back().coins = execution.last_effects().coins;
    } while (steps.back().coins.empty() && !outcome.fails() && !is_over(outcome));
  } catch (const Error& error) {
    if (error.kind == ErrorKind::usage) {
      throw Error(error.kind, error.what());
    }
    if (error.kind == ErrorKind::task) {
      throw;
    }
    outcome.script.error = error;
  } catch (const Interruption&) {
    search_.steps.note(execution.observed());
    throw;
  }
  search_.steps.note(execution.observed());
  if (!outcome.script.error && outcome.rounds.quiescent()) {
    execution.judge_end();
  }
}

bool RoundSystem::is_over(const Outcome& outcome) const {
  return outcome.rounds.round_is_over() || outcome.script.steps.size() >= most_steps_at_once ||
         outcome.rounds.execution().counts().events >= search_.depth;
}

const std::string& RoundSystem::key_of(const Rounds& rounds) {
  key_.clear();
  rounds.write(key_, !search_.steps.assumptions().absent.has(Feature::round));
  if (setup_.cost.is_time()) {
    // The rounds since the last delivery will count if there is another.
    key_.add_number(rounds.round() - rounds.execution().cost());
  }
  return key_.bytes();
}

// Under a depth, a configuration that is reached again with fewer events has further to go.
RoundSystem::Index RoundSystem::intern(Rounds& rounds) {
  const std::uint64_t events = rounds.execution().counts().events;
  const auto [found, is_new] = indices_.try_emplace(key_of(rounds), 0);
  if (is_new || (search_.depth != unlimited && events < entries_[found->second].events)) {
    const Index identity = is_new ? entries_.size() : entries_[found->second].identity;
    found->second = entries_.size();
    const bool has_ended = rounds.quiescent();
    std::vector<Position> leaders =
        has_ended ? rounds.execution().leaders() : std::vector<Position>();
    entries_.push_back({std::make_unique<Rounds>(std::move(rounds)), identity, events, has_ended,
                        std::move(leaders)});
  }
  return found->second;
}

void RoundSystem::measure(const Index* configuration, FieldSizes& sizes) const {
  if (const std::unique_ptr<Rounds>& rounds = entries_[*configuration].rounds) {
    rounds->measure(sizes);
  }
}

// Two ways to one configuration may queue its messages in different orders, and so draw their coins
// in different orders. A script is therefore found by playing each round again.
Script RoundSystem::script_of(std::span<const Turn<Index>> path) {
  Script script;
  std::optional<Rounds> at(std::in_place, setup_, search_.ring, *coins_);
  for (const Turn<Index>& turn : path) {
    const auto& transitions = entries_[*turn.from.configuration].transitions;
    const auto is_wanted = [&](Outcome& outcome) {
      if (outcome.fails() || turn.successor == transitions.size()) {
        return outcome.fails();
      }
      const auto& [to, label] = transitions[turn.successor];
      const Counts& counts = outcome.rounds.execution().counts();
      const auto found = indices_.find(key_of(outcome.rounds));
      return counts.sent - at->execution().counts().sent == label.sent &&
             counts.events - at->execution().counts().events == label.events &&
             outcome.rounds.execution().cost() - at->execution().cost() == label.cost &&
             (to == past_the_depth || (found != indices_.end() &&
                                       entries_[found->second].identity == entries_[to].identity));
    };
    std::vector<Outcome> outcomes = outcomes_from(*at);
    const auto wanted = std::ranges::find_if(outcomes, is_wanted);
    if (wanted == outcomes.end()) {
      break;
    }
    script.steps.insert(script.steps.end(), wanted->script.steps.begin(),
                        wanted->script.steps.end());
    script.error = wanted->script.error;
    if (wanted->fails()) {
      break;
    }
    at.emplace(std::move(wanted->rounds));
  }
  return script;
}

}  // namespace ringbound
