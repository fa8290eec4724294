#include "explorer/expect/odds.hpp"

#include "explorer/expect/collapse.hpp"
#include "explorer/expect/solver.hpp"

namespace ringbound::expectation {
namespace {

// Whether the scheduler never has a choice.
bool is_chain(const StateGraph& graph) {
  for (Vertex at = vertex::initial; at < graph.size(); ++at) {
    if (std::ranges::count_if(graph.leaving(at), &Transition::begins_action) > 1) {
      return false;
    }
  }
  return true;
}

// The questions that are put to one explored graph.
class Inquiry {
 public:
  Inquiry(Explored explored, const OddsOptions& options)
      : explored_(std::move(explored)),
        options_(options),
        wants_fractions_(options.wants_fractions && !explored_.grows),
        collapsed_(without_end_components(explored_.graph)),
        graph_(collapsed_ ? *collapsed_ : explored_.graph),
        is_chain_(is_chain(explored_.graph)),
        solver_(graph_, wants_fractions_) {}

  bool breaks_a_rule() const { return graph_.leads_to(vertex::broken); }

  void add_failure(const Specification& rules, Odds& odds) {
    const bool is_livelock = collapsed_ && rules.checks(ViolationKind::livelock);
    const auto fails = [&](Vertex at) {
      return at == vertex::broken || (at == vertex::endless && is_livelock);
    };
    odds.states += graph_.size() - vertex::initial;
    odds.grows = explored_.grows;
    if (is_livelock || breaks_a_rule()) {
      odds.failure = solver_.probability(Aim::most, fails);
    }
    odds.failure_at_most = odds.failure;
    if (odds.grows) {
      odds.failure_at_most = solver_.probability(
          Aim::most, [&](Vertex at) { return fails(at) || at == vertex::unexplored; });
    }
  }

  void add_costs(const Search& search, Odds& odds) {
    QuantityRange& cost = odds.cost.emplace();
    cost.most = collapsed_ ? Quantity::infinite() : solver_.cost(Aim::most);
    cost.least = is_chain_ || search.setup().cost.is_time() ? cost.most : least_cost();
    if (explored_.grows) {
      odds.grows = explored_.grows;
      return;
    }
    for (std::size_t index = 0; options_.exploration.keeps_leaders && index < search.ring.size();
         ++index) {
      odds.wins.push_back(chance_to_win(position_at(index)));
    }
    constexpr std::uint64_t quick_steps = 10'000'000;
    if (is_chain_ && (options_.needs_distribution || graph_.size() < quick_steps / 20)) {
      odds.distribution =
          distribution_of(graph_, options_.needs_distribution ? unlimited : quick_steps);
    }
  }

 private:
  Quantity least_cost() {
    if (!collapsed_) {
      return solver_.cost(Aim::least);
    }
    const std::optional<StateGraph> stopping = for_schedulers_that_stop(explored_.graph);
    return stopping ? Solver(*stopping, wants_fractions_).cost(Aim::least) : Quantity::infinite();
  }

  QuantityRange chance_to_win(Position position) {
    const auto wins = [&](Vertex at) {
      return graph_.is_end(at) && std::ranges::count(explored_.leaders.at(at), position) > 0;
    };
    if (std::ranges::none_of(explored_.leaders, [&](const auto& end) { return wins(end.first); })) {
      return {Quantity::of(0), Quantity::of(0)};
    }
    const Quantity most = solver_.probability(Aim::most, wins);
    return {is_chain_ ? most : solver_.probability(Aim::least, wins), most};
  }

  Explored explored_;
  const OddsOptions& options_;
  bool wants_fractions_;
  std::optional<StateGraph> collapsed_;  // Set if an execution can go on for ever.
  const StateGraph& graph_;
  bool is_chain_;
  Solver solver_;
};

}  // namespace

Odds odds_on(const Search& search, const std::function<Search()>& past_the_rules,
             const OddsOptions& options) {
  Odds odds;
  std::optional<Inquiry> inquiry;
  inquiry.emplace(explore(search, options.exploration), options);
  inquiry->add_failure(search.rules(), odds);
  if (inquiry->breaks_a_rule()) {
    inquiry.reset();
    try {
      inquiry.emplace(explore(past_the_rules(), options.exploration), options);
    } catch (const FailingHandler&) {
      return odds;  // The algorithm was not written for what comes after a broken rule.
    }
  }
  inquiry->add_costs(search, odds);
  return odds;
}

}  // namespace ringbound::expectation
