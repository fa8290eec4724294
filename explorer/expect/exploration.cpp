#include "explorer/expect/exploration.hpp"

#include "explorer/expect/collapse.hpp"
#include "explorer/expect/solver.hpp"
#include "explorer/explicit/depth_first.hpp"
#include "explorer/system/with_system.hpp"

namespace ringbound::expectation {
namespace {

long double chance_of_unexplored(const StateGraph& part) {
  const std::optional<StateGraph> collapsed = without_end_components(part);
  return Solver(collapsed ? *collapsed : part, false)
      .probability(Aim::most, [](Vertex at) { return at == vertex::unexplored; })
      .value;
}

// Breadth first. Only the configurations with a choice, a coin or an end are stored: a transition
// runs through all those that have a single successor.
template <NextState System>
class Exploration {
 public:
  Exploration(const Search& search, System& system, const ExplorationOptions& options)
      : search_(search),
        system_(system),
        options_(options),
        space_(system, {.tells_sent_apart = !search.rules().allow_messages(unlimited)},
               search.limits),
        onward_(space_.layout),
        explored_{StateGraph(search.limits)} {}

  Explored run() {
    StateGraph& graph = explored_.graph;
    for (std::size_t next = 0; next < stored_.size(); ++next) {
      search_.throw_if_stopped();
      add_vertex(stored_[next]);
      if (next % states_for_each_report == states_for_each_report - 1) {
        search_.limits.add_work(states_for_each_report);
      }
      if (steps_ >= next_look_ && next + 1 < stored_.size() && has_seen_enough()) {
        graph = graph.explored_part();
        break;
      }
    }
    search_.limits.add_work(stored_.size() % states_for_each_report);
    explored_.grows = grows_ && graph.leads_to(vertex::unexplored) ? grows_ : std::nullopt;
    return std::move(explored_);
  }

 private:
  using Index = typename System::Index;

  static constexpr std::uint64_t longest_run = 1024;  // A cycle or an endless path has no end.
  static constexpr std::uint32_t states_for_each_report = 1024;
  static constexpr std::uint32_t most_states_with_growth = 2'000'000;
  static constexpr long double unlikely_enough = 1e-10;

  void add_vertex(State state) {
    const Expansion expansion = space_.expand(state);
    if (expansion == Expansion::fails && !system_.has_ended(space_.record(state))) {
      throw FailingHandler();
    }
    if (expansion == Expansion::ends && options_.keeps_leaders) {
      explored_.leaders[vertex_of(state)] = system_.leaders(space_.record(state));
    }
    for (std::size_t index = 0; index < space_.listed.size(); ++index) {
      run_on(space_.listed[index], space_.listed.label(index));
    }
    space_.add_vertex_to(explored_.graph, expansion, stored_);
  }

  void run_on(Index* record, TransitionLabel& label) {
    for (std::uint64_t length = 0; !label.fails; ++length) {
      label.is_cut = length == longest_run && grows_;
      steps_ += label.is_cut ? 0 : 1;
      onward_.clear();
      const Origin<Index> origin{State{}, record, space_.layout.sent(record)};
      if (length == longest_run ||
          system_.template expand<true>(origin, onward_) != Expansion::listed ||
          onward_.size() > 1) {
        return;
      }
      std::copy_n(onward_[0], space_.layout.length(), record);
      label.cost += onward_.label(0).cost;
      label.fails = onward_.label(0).fails;
    }
  }

  // Only a search that cannot end may have.
  bool has_seen_enough() {
    try {
      if (!grows_) {
        look_depth_first(search_, system_, steps_ / 256);
        next_look_ = 16 * steps_;
        return false;
      }
    } catch (const EndlessGrowth& growth) {
      grows_ = growth.what;
    }
    next_look_ = steps_ + steps_ / 2;
    const long double chance = chance_of_unexplored(explored_.graph.explored_part());
    looks_in_vain_ = chance < 0.99 * chance_before_ ? 0 : looks_in_vain_ + 1;
    chance_before_ = chance;
    // Until some execution has ended, nothing shows how quickly the chance will fall.
    return chance < unlikely_enough || stored_.size() > most_states_with_growth ||
           looks_in_vain_ > (chance < 1 ? 4 : 12);
  }

  const Search& search_;
  System& system_;
  const ExplorationOptions& options_;
  StateSpace<System> space_;
  Successors<Index> onward_;
  Explored explored_;
  std::vector<State> stored_{State{0}};  // With one cursor, the store numbers them in a row.
  std::uint64_t steps_ = 0;
  std::uint64_t next_look_ = 2048;
  std::optional<std::string> grows_;
  long double chance_before_ = 1;  // Of the unexplored, at the last look.
  int looks_in_vain_ = 0;
};

}  // namespace

Explored explore(const Search& search, const ExplorationOptions& options) {
  return with_system(search, options.system.in_rounds, options.system.persistent_sets,
                     [&](auto& system) { return Exploration(search, system, options).run(); });
}

}  // namespace ringbound::expectation
