#include "explorer/lemmas/lemma_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/lemmas/order_steps.hpp"
#include "model/phrases.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

// Such as "But in round 3, they differ in `phase`: 1 against 2."
std::string parting_text(const Divergence& divergence, std::string_view who) {
  const std::optional<Difference>& difference = divergence.difference;
  return fmt::format("But in round {}, {} {}.", grouped(divergence.round), who,
                     difference ? fmt::format("differ in `{}`: {} against {}", difference->field,
                                              difference->first, difference->second)
                                : "do not send or decide alike");
}

ArgumentStep cause_step(const Divergence& divergence, std::vector<ArgumentView> views) {
  constexpr std::array causes{
      "The cause is that the algorithm draws coins, which can fall differently for the two. The "
      "lemma does not cover such an algorithm, which may still be a correct election.",
      "The cause is that the algorithm reads the values of ids, and not only their order. The "
      "lemma does not cover such an algorithm, which may still be a correct election.",
      "Neither coins nor the values of ids explain that, so the algorithm keeps state outside its "
      "fields, such as a global counter. No process of a real ring could do so."};
  return {causes.at(number(divergence.cause)), std::move(views)};
}

std::string cut_short(std::string_view network) {
  return fmt::format("The check did not come to its end on this {}.", network);
}

Mark class_mark(const Classes& classes, Position member, std::optional<Interval> events = {}) {
  Mark mark{fmt::format("the class of process {}", number(member)), {}, events};
  for (std::uint64_t index = 0; index < classes.size(); ++index) {
    if (classes[to_size(index)] != classes[number(member)]) {
      continue;
    }
    if (mark.processes.empty() || mark.processes.back().to != index) {
      mark.processes.push_back({index, index});
    }
    ++mark.processes.back().to;
  }
  return mark;
}

std::string symmetry_consequence(const SymmetryRun& run) {
  if (run.leaders == 0) {
    return fmt::format(
        "If one process were elected, its whole class would be. Here none is, and {}: the lemma "
        "holds, and the election fails.",
        run.repeats ? "the execution repeats for ever"
                    : "all is quiet after round " + grouped(run.last_round));
  }
  return fmt::format(
      "When {} is elected in round {}, so is the rest of its class. The execution has {}: the "
      "lemma holds, and the election fails.",
      process_text(run.ring.ids, run.first_leader), grouped(run.first_election),
      counted(run.leaders, "leader"));
}

std::string equivalence_text(const SymmetryRun& run, Position member, Position twin) {
  const Network& network = run.ring;
  const std::string id = fmt::format("the id {}", number(network.ids[number(member)]));
  return fmt::format(
      "The {0} looks the same from process {1} and from process {2}: both have {3}. Such processes "
      "are equivalent, and form a class. This {0} has {4} of {5}.",
      network.noun(), number(member), number(twin),
      network.graph
          ? fmt::format("{} and {}, and port by port their neighbours are alike too, and use the "
                        "same port for the way back",
                        id, counted(network.degree(member), "port"))
          : id + ", and port by port their neighbours are alike too",
      counted(run.class_count(), "class"), counted(run.class_size(), "process"));
}

// Both rings after that many steps, each with one process marked if there is one to mark.
std::vector<ArgumentView> both_rings(const OrderRun& run, std::array<std::uint64_t, 2> steps,
                                     std::span<const Position> marked) {
  std::vector<ArgumentView> views{{steps[0], {}, "on the ring " + ids_text(run.ids)},
                                  {steps[1], {}, "on the ring " + ids_text(run.other_ids), 0}};
  for (ArgumentView& view : views) {
    for (const Position process : marked.first(std::min<std::size_t>(marked.size(), 1))) {
      view.marks.push_back(
          {processes_text(just(process)), {just(process)}, Interval{0, view.step}});
    }
  }
  return views;
}

void add_first_statement(Argument& argument, const OrderRun& run) {
  if (run.other_ids.empty()) {
    argument.steps.push_back(
        {"Statement 1 compares two order-equivalent rings, but `--max-id` "
         "leaves only one set of ids, so there is nothing to compare.",
         {{0}}});
    return;
  }
  argument.others.push_back({run.other});
  argument.steps.push_back(
      {fmt::format("Statement 1. The rings {} and {} are order-equivalent: any two positions "
                   "compare the same way in both. So every comparison of ids has the same answer "
                   "on both, and each process must do on one what it does on the other.",
                   ids_text(run.ids), ids_text(run.other_ids)),
       both_rings(run, {0, 0}, {})});
  const std::array ends{run.counts.events, run.other_events};
  if (const std::optional<Divergence>& found = run.divergence) {
    const std::vector<Position>& process = found->violation.processes;
    const std::vector<ArgumentView> views = both_rings(run, ends, process);
    argument.steps.push_back(
        {parting_text(*found, fmt::format("process {0} of one ring and process {0} of the other",
                                          number(process[0]))),
         views});
    argument.steps.push_back(cause_step(*found, views));
    return;
  }
  argument.steps.push_back(
      {fmt::format("And it does. After every round the states are equal, once each id is replaced "
                   "by its partner. Both rings send {} in {}, and {}.",
                   counted(run.counts.sent, "message"),
                   counted(run.active_rounds.count(), "active round"),
                   run.leaders.size() == 1 ? "elect " + processes_text(just(run.leaders[0]))
                                           : "have " + counted(run.leaders.size(), "leader")),
       both_rings(run, ends, run.leaders)});
}

void add_second_statement(Argument& argument, const OrderRun& run, const Twins& twins) {
  argument.steps.push_back(neighbourhoods_step(run.ids, twins));
  argument.steps.back().text.insert(0, "Statement 2. ");
  const std::string promise = fmt::format(
      "A round is active if a message is sent in it, and news travels one edge in each. So up to "
      "active round {} the two know no more than those neighbourhoods, and must send and decide "
      "alike.",
      twins.radius + 1);
  if (const std::optional<Divergence>& found = run.divergence) {
    const ArgumentView view = view_of_twins(run.ids, twins.processes, run.counts.events);
    argument.steps.push_back(
        {promise + ' ' +
             parting_text(*found, fmt::format("with {} behind them, they",
                                              counted(twins.radius, "active round"))),
         {view}});
    argument.steps.push_back(cause_step(*found, {view}));
    return;
  }
  const std::vector<ActiveRange>& rounds = run.active_rounds.ranges();
  const std::uint64_t step =
      twins.radius < rounds.size() ? rounds[to_size(twins.radius)].events : run.counts.events;
  argument.steps.push_back({promise + " They do, and so does every other such pair, for every k.",
                            {view_of_twins(run.ids, twins.processes, step)}});
}

}  // namespace

Argument symmetry_argument(const SymmetryRun& run) {
  const std::vector<RawId>& ids = run.ring.ids;
  const std::string name = run.ring.graph ? "this graph" : "the ring " + ids_text(ids);
  Argument argument{
      fmt::format("The symmetry lemma says that processes from which the {} looks the same stay in "
                  "equal states, round after round, unless they draw coins.",
                  run.ring.noun())};
  if (run.classes.empty()) {
    return argument;
  }
  const std::optional<Divergence>& found = run.divergence;
  const Position member = found ? found->violation.processes[0] : run.first_leader;
  const Position twin =
      found ? found->violation.processes[1] : twins_of(run.classes)[number(member)];
  if (run.class_size() == 1) {
    argument.claim += fmt::format(
        " T{} has no two such processes, so the lemma says nothing of it.", name.substr(1));
    return argument;
  }
  argument.claim += found ? " Here two of them come to differ."
                          : fmt::format(" So {} cannot have just one leader.", name);
  argument.steps.push_back(
      {equivalence_text(run, member, twin), {{0, {class_mark(run.classes, member)}}}});
  argument.steps.push_back(
      {"Equivalent processes start in equal states, so in round 0 they must send the same messages "
       "on the same ports. Their neighbours are equivalent too, so in round 1 they receive the "
       "same messages, and must again be in equal states. The same goes for every later round.",
       {{run.events_in_round_0,
         {class_mark(run.classes, member, Interval{0, run.events_in_round_0})}}}});
  if (found) {
    const ArgumentView view = view_of_twins(ids, found->violation.processes, run.events);
    argument.steps.push_back(
        {parting_text(*found, fmt::format("processes {} and {}", number(member), number(twin))),
         {view}});
    argument.steps.push_back(cause_step(*found, {view}));
  } else if (run.is_final()) {
    argument.steps.push_back(
        final_step(cut_short(run.ring.noun()), {run.events, run.violation, run.stopped_by}, ids));
  } else {
    argument.steps.push_back(
        {fmt::format("The check has compared them after every round up to round {}, and found them "
                     "equal. {}",
                     grouped(run.last_round), symmetry_consequence(run)),
         {{run.events, {class_mark(run.classes, member, Interval{0, run.events})}}}});
  }
  return argument;
}

Argument order_argument(const OrderRun& run) {
  Argument argument{
      "The order lemma says two things of an algorithm that only compares ids. Statement 1: it "
      "acts alike on rings whose ids are in the same order. Statement 2: in one ring, two "
      "processes act alike for k + 1 active rounds if the ids up to k edges away from them are in "
      "the same order."};
  const std::optional<Divergence>& found = run.divergence;
  if (found && found->radius) {
    argument.claim += " Here statement 2 fails.";
    const std::vector<Position>& processes = found->violation.processes;
    add_second_statement(argument, run, {{processes[0], processes[1]}, *found->radius});
  } else if (found) {
    argument.claim += " Here statement 1 fails.";
    add_first_statement(argument, run);
  } else if (run.is_final()) {
    argument.steps.push_back(
        final_step(cut_short("ring"), {run.counts.events, run.violation, run.stopped_by}, run.ids));
  } else {
    argument.claim += " Both hold here.";
    add_first_statement(argument, run);
    if (const std::optional<Twins> twins = example_of_twins(run.ids)) {
      add_second_statement(argument, run, *twins);
    }
  }
  return argument;
}

}  // namespace ringbound
