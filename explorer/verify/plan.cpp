#include "explorer/verify/plan.hpp"

#include "explorer/explicit/acyclic.hpp"
#include "explorer/reductions/commuting_deliveries.hpp"
#include "explorer/reductions/confluence.hpp"
#include "explorer/reductions/latest_starts.hpp"
#include "explorer/reductions/lazy_ports.hpp"
#include "explorer/reductions/oldest_first.hpp"
#include "explorer/reductions/one_schedule.hpp"
#include "explorer/reductions/one_schedule_with_coins.hpp"
#include "explorer/reductions/ports_in_rounds.hpp"
#include "explorer/reductions/postponed_coins.hpp"
#include "explorer/reductions/rotation.hpp"
#include "explorer/reductions/symmetry_of_states.hpp"
#include "explorer/symbolic/symbolic_search.hpp"
#include "explorer/system/round_system.hpp"
#include "explorer/system/segment_system.hpp"
#include "model/task.hpp"

namespace ringbound {

Circumstances circumstances_of(const Setup& setup, const Question& question, Features observed) {
  Circumstances circumstances{.actions = {ActionKind::start, ActionKind::deliver},
                              .rules = setup.rules.checked,
                              .features = observed};
  circumstances.actions.add_if(setup.is_synchronous(), ActionKind::tick);
  circumstances.actions.add_if(setup.has_timers(), ActionKind::timeout);
  for (const ActionKind kind : enumerators<ActionKind>()) {
    const std::optional<Fault> fault = fault_spent_by(kind);
    circumstances.actions.add_if(fault && setup.faults.allows(*fault), kind);
  }
  circumstances.actions.add_if(setup.faults.allows(Fault::crash), ActionKind::pass);
  EnumSet<Trait>& traits = circumstances.traits;
  traits.add_if(question.channels == Channels::unordered, Trait::unordered);
  traits.add_if(question.unoriented, Trait::unoriented);
  traits.add_if(setup.can_be_woken(), Trait::wake);
  traits.add_if(question.chooses_initiators(), Trait::initiators);
  traits.add_if(setup.rules.asks_for_agreement(), Trait::agreement);
  traits.add_if(question.graphs != nullptr, Trait::graph);
  traits.add_if(question.in_rounds, Trait::rounds);
  traits.add_if(question.depth != unlimited, Trait::depth);
  traits.add_if(!setup.rules.checks(ViolationKind::livelock), Trait::endless_runs);
  traits.add_if(!setup.cost.is_messages() && !setup.cost.is_time(), Trait::step_cost);
  traits.add_if(setup.cost.is_time(), Trait::time_cost);
  traits.add_if(setup.capacity != unlimited, Trait::capacity);
  traits.add_if(question.goal == Goal::expectation, Trait::expectation);
  // Rounds are judged by the plain model, which asks a task about one rotation only.
  traits.add_if(question.tell_rotations_apart() || (setup.task && question.in_rounds),
                Trait::positions);
  return circumstances;
}

namespace {

class Planner {
 public:
  Planner(const Setup& setup, const Question& question, const Observations& seen, Limits& limits)
      : setup_(setup),
        question_(question),
        seen_(seen),
        limits_(limits),
        circumstances_(circumstances_of(setup, question, seen.features)),
        plan_(unreduced_plan(setup, question)) {
    circumstances_.traits.add_if(seen.broken.has(Assumption::task_reads_no_ids),
                                 Trait::task_reads_ids);
  }

  SearchPlan run() {
    if (question_.ids.empty()) {
      plan_orders();
    }
    if (question_.in_rounds) {
      rely_on(round_is_left_out);
    }
    if (question_.reduces && question_.engine != Engine::symbolic &&
        rely_on(PersistentSets::premises)) {
      plan_.explicit_options.persistent_sets = {
          rely_on_one_way(PersistentSets::one_way), rely_on(PersistentSets::without_coins),
          is_expectation() && expects_coins() && rely_on(PostponedCoins::premises)};
      plan_.explicit_options.widest_level_by_cells = unlimited;
    }
    plan_.explicit_options.looks_deep = question_.depth == unlimited && setup_.cost.is_messages();
    plan_.method = method();
    const bool stores_states =
        plan_.method == Method::breadth_first || plan_.method == Method::one_schedule_with_coins;
    plan_.symmetry = question_.reduces && question_.is_anonymous &&
                     setup_.rules.winner == Winner::any && stores_states &&
                     rely_on(symmetry_premises);
    // On an anonymous ring, the rotations of a pattern of ports are left out instead.
    plan_.lazy_ports = question_.reduces && question_.unoriented && !question_.is_anonymous &&
                       (question_.in_rounds ? !setup_.task && rely_on(PortsInRounds::premises)
                                            : rely_on(LazyPorts::premises));
    if (question_.graphs) {
      plan_graph();
    }
    plan_.one_diagram = one_diagram_is_better() && rely_on(all_rings_premises);
    const bool may_be_long = plan_.method == Method::symbolic || plan_.one_diagram ||
                             (stores_states && expects_coins() && !question_.in_rounds);
    plan_.samples_first = may_be_long && question_.engine == Engine::automatic && question_.reduces;
    return plan_;
  }

 private:
  // If the premises hold so far, whatever they do not allow for is assumed not to happen.
  bool rely_on(const Premises& premises) {
    if (!circumstances_.are_within(premises)) {
      return false;
    }
    plan_.assumptions.absent.add(Features::all().without(premises.features));
    return true;
  }

  // The same for premises that have all messages go right, and that hold in a mirror too. Returns
  // the way that the messages are assumed to go.
  std::optional<Port> rely_on_one_way(Premises premises) {
    const bool goes_left =
        seen_.features.has(Feature::left) && !seen_.broken.has(Assumption::never_sends_right);
    premises.features.add_if(goes_left, Feature::left);
    if (!rely_on(premises)) {
      return std::nullopt;
    }
    plan_.assumptions.never_sends_right = goes_left;
    return plan_.assumptions.direction();
  }

  bool is_expectation() const { return question_.goal == Goal::expectation; }
  bool expects_coins() const { return seen_.features.has(Feature::coin); }

  void plan_orders() {
    const bool only_compares = rely_on(LazyOrder::premises);
    // An anonymous ring has one arrangement, so its inputs cannot be turned if a rule sees the ids.
    const bool has_named_positions =
        question_.is_anonymous &&
        (circumstances_.traits.has(Trait::task_reads_ids) || setup_.rules.winner != Winner::any);
    const bool may_turn = question_.reduces && !has_named_positions && rely_on(rotation_premises);
    // A task may judge a ring's rotations differently, and each has its own chance to fail.
    plan_.rotation = may_turn && !(is_expectation() && (setup_.task || question_.is_anonymous));
    plan_.lazy_order = question_.reduces && only_compares && !question_.is_anonymous &&
                       (may_turn || question_.tell_rotations_apart());
    if (!plan_.lazy_order) {
      plan_.id_sets = question_.id_set.empty() ? small_id_sets(question_.size, setup_.max_id)
                                               : std::vector<IdList>{question_.id_set};
      plan_.id_sets.resize(only_compares || question_.is_anonymous ? 1 : plan_.id_sets.size());
    }
  }

  void plan_graph() {
    constexpr Features of_graphs{Feature::weight, Feature::neighbour, Feature::input};
    plan_.assumptions.absent.add(of_graphs.without(seen_.features));
    GraphChoices& open = plan_.graph_choices = open_choices(setup_, question_, seen_.features);
    plan_.tries_acyclic = !question_.in_rounds && question_.depth == unlimited;
    plan_.commuting_deliveries = question_.reduces &&
                                 question_.size <= largest_graph_for_commuting &&
                                 rely_on(commuting_premises);
    plan_.lazy_ports =
        question_.reduces && open.ports &&
        rely_on(question_.in_rounds ? PortsInRounds::premises : Numberings::lazy_premises);
    const bool has_given_root =
        seen_.features.has(Feature::input) && question_.has_root(setup_) && !open.root;
    const bool has_given_weights = seen_.features.has(Feature::weight) && !open.weights;
    if (!question_.reduces || is_expectation() || !open.ports || has_given_root ||
        has_given_weights || !question_.ids.empty() || question_.is_anonymous ||
        !question_.inputs.empty() || !question_.initiators.empty() ||
        (setup_.task && !question_.task_treats_positions_alike) ||
        // In rounds the processes take their steps by position, which an invariant can see.
        (question_.in_rounds && setup_.task)) {
      return;
    }
    const Graph& graph = *question_.graphs->draw(question_.size, 0);
    if (open.weights && !question_.wants_histogram) {
      open.of_weights = break_symmetry_of_edges(graph);
    } else {
      plan_.symmetry_of_ids = break_symmetry_of_processes(graph);
    }
  }

  Method method() {
    if (question_.engine == Engine::symbolic) {
      if (!rely_on(symbolic_premises)) {
        throw Error(ErrorKind::usage,
                    "--engine symbolic searches whole asynchronous executions of elections on "
                    "reliable links; with rounds, --depth, timers, faults, a capacity or a task, "
                    "use --engine explicit");
      }
      return Method::symbolic;
    }
    if (const std::optional<Method> with_one_schedule = one_schedule_method()) {
      plan_.lazy_waking = setup_.can_be_woken() && with_one_schedule != Method::latest_starts;
      return *with_one_schedule;
    }
    const auto& persistent_sets = plan_.explicit_options.persistent_sets;
    if (persistent_sets && persistent_sets->direction && !setup_.can_be_woken()) {
      return Method::breadth_first;  // Here each configuration needs only one of its actions.
    }
    const bool may_be_symbolic = question_.engine == Engine::automatic &&
                                 !seen_.broken.has(Assumption::diagram_ends) &&
                                 circumstances_.are_within(symbolic_premises);
    return may_be_symbolic && !explicit_is_better() && rely_on(symbolic_premises)
               ? Method::symbolic
               : Method::breadth_first;
  }

  std::optional<Method> one_schedule_method() {
    const bool has_too_many_sets_of_initiators = setup_.can_be_woken() && !question_.ids.empty() &&
                                                 question_.size > LazyWaking::largest_single_ring;
    if (!question_.reduces || seen_.broken.has(Assumption::one_schedule_suffices) ||
        has_too_many_sets_of_initiators) {
      return std::nullopt;
    }
    if (rely_on_one_way(setup_.can_be_woken() ? LazyWaking::premises : one_schedule_premises)) {
      return Method::one_schedule;
    }
    if (setup_.can_be_woken() && setup_.cost.is_time() && rely_on_one_way(latest_starts_premises)) {
      return Method::latest_starts;
    }
    if (rely_on_one_way(one_schedule_with_coins_premises)) {
      return Method::one_schedule_with_coins;
    }
    if (rely_on(question_.unoriented ? unoriented_confluence_premises : confluence_premises)) {
      return Method::confluence;
    }
    return std::nullopt;
  }

  // The classes are fewer than its nodes, unless each must be searched in many orientations.
  bool one_diagram_is_better() {
    constexpr std::size_t largest = 16;
    // The diagram has no place for the inputs of a task.
    if (setup_.task || !circumstances_.are_within(all_rings_premises) || !question_.unoriented ||
        !plan_.rotation || question_.is_anonymous || plan_.has_one_schedule() ||
        question_.engine == Engine::explicit_search || question_.size < 2 ||
        question_.size > largest || question_.shard.count > 1 || question_.wants_histogram ||
        seen_.broken.has(Assumption::diagram_ends)) {
      return false;
    }
    Ring ring = pilot_ring();
    StepTable steps = pilot_table(ring);
    LazyPorts ports(steps, true);
    ports.apply_to(ring);
    return !pilot_search(ring, steps, pilot_states * ring.size()).fails &&
           ports.advance(ring, {}) && 2 * ports.processes_told_apart() > ring.size();
  }

  // The symbolic search wins by far once a ring has more than a few hundred configurations for each
  // process. It cannot decide a cycle, and coins that make one nearly always do so on a ring of
  // two.
  bool explicit_is_better() {
    Ring ring = pilot_ring();
    StepTable steps = pilot_table(ring);
    if (!pilot_search(ring, steps, pilot_states * ring.size()).is_cut) {
      return true;
    }
    if (!expects_coins()) {
      return false;
    }
    ring.ids.resize(std::min<std::size_t>(ring.size(), 2));
    StepTable for_pair = pilot_table(ring);
    const Finding pair = pilot_search(ring, for_pair, 20'000);
    return pair.is_cut || pair.fails || pair.cost.most == unlimited;
  }

  static constexpr std::uint64_t pilot_states = 200;  // For each process.

  Ring pilot_ring() const {
    Ring ring = question_.draw(setup_, 0, IdOrder::bit_reversal);
    ring.swapped.clear();
    return ring;
  }
  StepTable pilot_table(const Ring& ring) const {
    return {setup_, ring.size(), ring.channels, plan_.assumptions, limits_};
  }

  // Searches one ring explicitly, and is cut if that has more than `most_states`.
  Finding pilot_search(const Ring& ring, StepTable& steps, std::uint64_t most_states) {
    LazyOrder order;
    ExplicitOptions options = plan_.explicit_options;
    options.most_states = most_states;
    options.looks_deep = false;
    Finding found = search_explicitly({ring, order, steps, limits_}, options);
    if (found.is_cut && steps.observed().has(Feature::coin) && !expects_coins()) {
      throw BrokenAssumption{.which = Assumption::no_other_feature, .observed = steps.observed()};
    }
    return found;
  }

  const Setup& setup_;
  const Question& question_;
  const Observations& seen_;
  Limits& limits_;
  Circumstances circumstances_;
  SearchPlan plan_;
};

}  // namespace

void check_task_reads_nothing_new(const Setup& setup, const Question& question,
                                  const SearchPlan& plan, const Observations& seen) {
  if (!plan.lazy_order && question.ids.empty() && setup.task && setup.task->has_read_ids() &&
      !seen.broken.has(Assumption::task_reads_no_ids)) {
    throw BrokenAssumption{Assumption::task_reads_no_ids};
  }
  if (question.graphs && setup.task) {
    Features read;
    read.add_if(setup.task->has_read(Aspect::weights), Feature::weight);
    read.add_if(setup.task->has_read(Aspect::input), Feature::input);
    if (!read.is_within(seen.features)) {
      throw BrokenAssumption{.which = Assumption::no_other_feature, .observed = read};
    }
  }
}

SearchPlan make_plan(const Setup& setup, const Question& question, const Observations& seen,
                     Limits& limits) {
  SearchPlan plan = Planner(setup, question, seen, limits).run();
  check_task_reads_nothing_new(setup, question, plan, seen);
  return plan;
}

SearchPlan unreduced_plan(const Setup& setup, const Question& question) {
  const Circumstances circumstances = circumstances_of(setup, question, {});
  return {.explicit_options = {
              .in_rounds = question.in_rounds,
              .sent_shows_cycles = circumstances.are_within(every_cycle_sends),
              .widest_level_by_cells = circumstances.are_within(SegmentSystem::premises)
                                           ? SegmentSystem::narrowest_level
                                           : unlimited}};
}

std::vector<std::string_view> SearchPlan::reductions() const {
  const auto& sets = explicit_options.persistent_sets;
  std::vector<std::string_view> names;
  for (const auto& [used, name] :
       {std::pair{lazy_order, "lazy-order"},
        {rotation, "rotation"},
        {symmetry, "symmetry"},
        {lazy_ports, "lazy-ports"},
        {symmetry_of_ids.copies * graph_choices.of_weights.copies > 1, "automorphisms"},
        {commuting_deliveries, "commuting-deliveries"},
        {one_diagram, "one-diagram"},
        {dead_letters, "dead-letters"},
        {known_laps, "known-laps"},
        {has_one_schedule() && method != Method::confluence, "one-schedule"},
        {method == Method::confluence, "confluence"},
        {lazy_waking, "lazy-waking"},
        {method == Method::latest_starts, "latest-starts"},
        {method == Method::one_schedule_with_coins, "postponed-coins"},
        {method == Method::breadth_first && sets, "persistent-sets"},
        {sets && sets->postpones_coins, "postponed-coins"}}) {
    if (used) {
      names.emplace_back(name);
    }
  }
  return names;
}

bool SearchPlan::has_one_schedule() const {
  return (stores_nothing() || method == Method::one_schedule_with_coins) &&
         method != Method::latest_starts && !lazy_waking;
}

Finding SearchPlan::search(const Search& search, unsigned handed_off) const {
  std::optional<Finding> found;
  if (commuting_deliveries) {
    found = search_with_commuting_deliveries(search);
  }
  if (!found && tries_acyclic) {
    found = search_if_acyclic(search, explicit_options.sent_shows_cycles);
  }
  if (found) {
    return std::move(*found);
  }
  if (method == Method::one_schedule) {
    return search_one_schedule(search, handed_off);
  }
  if (method == Method::latest_starts) {
    return search_latest_starts(search, handed_off);
  }
  if (method == Method::confluence) {
    return search_oldest_first(search, handed_off);
  }
  if (method == Method::one_schedule_with_coins) {
    return search_one_schedule_with_coins(search, explicit_options);
  }
  return method == Method::symbolic ? search_symbolically(search)
                                    : search_explicitly(search, explicit_options);
}

}  // namespace ringbound
