#include "explorer/outlook/outlook.hpp"

#include <deque>

#include "explorer/explicit/state_space.hpp"
#include "explorer/system/asynchronous_system.hpp"

namespace ringbound {
namespace {

// The system whose initial configuration is the model's present one. It has no reduction, since
// every action needs its answer.
class ResumedSystem : public AsynchronousSystem<std::uint32_t> {
 public:
  ResumedSystem(const Search& search, const AsynchronousExecution& model)
      : AsynchronousSystem(search, std::nullopt), in_flight_(search.ring) {
    const Ring& ring = search.ring;
    letters_.resize(2 * ring.size());
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Position position = position_at(index);
      CellContents contents{.local = search.steps.intern(model.execution().process(position))};
      for (const Port side : {Port::left, Port::right}) {
        const Channel channel = channel_into(position, ring.side_of(position, side));
        const Position sender = ring.neighbour(position, side);
        Words& words = search.steps.words();
        Word& waiting = contents.waiting[number(side)];
        for (std::size_t place = 0; place < model.in_flight()[channel].size(); ++place) {
          const Letter letter = search.steps.intern(model.in_flight()[channel][place].body);
          waiting = words.joined(waiting, words.intern({letter}));
          in_flight_.send(sender, ring.side_of(sender, opposite(side)), number(letter));
          letters_[number(channel)].push_back(letter);
        }
      }
      initial_.push_back(number(cells().intern(contents, position, 0)));
    }
    std::ranges::copy(model.ring_readiness().spent.by_kind, std::back_inserter(initial_));
    initial_.resize(width());
  }

  void write_initial(Index* configuration) const { std::ranges::copy(initial_, configuration); }
  Script script_of(std::span<const Turn<Index>> path) {
    return cells().script_of(moves_of(path), in_flight_);
  }

  // The system lists an action once for equal messages that are interchangeable. These are the
  // actions that it stands for.
  std::vector<Action> alike(Action action, Channels channels) const {
    std::vector<Action> actions{action};
    if (!names_a_message(action.kind) ||
        (channels == Channels::fifo && action.kind != ActionKind::lose)) {
      return actions;
    }
    const std::vector<Letter>& waiting = letters_[number(action.channel())];
    const Letter letter = waiting[action.place];
    while (++action.place < waiting.size()) {
      if (waiting[action.place] == letter) {
        actions.push_back(action);
      } else if (channels == Channels::fifo) {
        break;
      }
    }
    return actions;
  }

 private:
  std::vector<Index> initial_;
  LabelledMessages in_flight_;
  std::vector<std::vector<Letter>> letters_;  // By channel and place.
};

// The graph's vertices are the states, with two more for the ends of executions.
class OutlookSearch {
 public:
  OutlookSearch(const Search& search, const AsynchronousExecution& model)
      : search_(search),
        sent_(model.execution().counts().sent),
        system_(search, model),
        space_(system_, {.tells_sent_apart = !search.rules().allow_messages(unlimited)},
               search.limits) {}

  Outlook run() {
    const StateGraph::Futures futures = explore().futures(success, failure, search_.rules());
    Outlook outlook{.prospect = prospect_after({}, futures),
                    .most = script_of(futures.costliest),
                    .fewest = script_of(futures.cheapest),
                    .failing = script_of(futures.failing)};
    const std::vector<Transition> first = transitions_from(State{0});
    for (std::size_t index = 0; index < space_.listed.size(); ++index) {
      const Turn<Index> turn{space_.origin(State{0}), index};
      const Script::Step step = system_.script_of({&turn, 1}).steps.at(0);
      for (const Action& action : system_.alike(step.action, search_.ring.channels)) {
        outlook.choices.push_back({{action, step.coins}, prospect_after(first[index], futures)});
      }
    }
    return outlook;
  }

 private:
  using Index = ResumedSystem::Index;
  using Transition = StateGraph::Transition;

  static constexpr std::uint32_t success = 1;
  static constexpr std::uint32_t failure = 2;
  static std::uint32_t vertex_of(State state) { return state == State{0} ? 0 : number(state) + 2; }
  static State state_of(std::uint32_t vertex) { return State{vertex == 0 ? 0 : vertex - 2}; }

  // One for each successor that is then listed or, if there is none, one to an end.
  std::vector<Transition> transitions_from(State state) {
    const std::uint32_t from = vertex_of(state);
    if (const Expansion expansion = space_.expand(state); expansion != Expansion::listed) {
      return {{from, expansion == Expansion::ends ? success : failure, 0, true}};
    }
    std::vector<Transition> transitions;
    for (std::size_t index = 0; index < space_.listed.size(); ++index) {
      const TransitionLabel& label = space_.listed.label(index);
      std::uint32_t to = failure;
      if (!label.fails) {
        const auto [next, is_new] = space_.insert(space_.listed[index]);
        to = vertex_of(next);
        if (is_new) {
          unexpanded_.push_back(next);
        }
      }
      transitions.push_back({from, to, label.sent, label.begins_action});
    }
    return transitions;
  }

  StateGraph explore() {
    std::deque<Transition> transitions;
    for (; !unexpanded_.empty(); unexpanded_.pop_front()) {
      search_.throw_if_stopped();
      search_.limits.add_work(1);
      std::ranges::copy(transitions_from(unexpanded_.front()), std::back_inserter(transitions));
    }
    StateGraph graph(space_.store.end() + 2, search_.limits);
    for (; !transitions.empty(); transitions.pop_front()) {
      graph.add(transitions.front());
    }
    return graph;
  }

  Prospect prospect_after(const Transition& way, const StateGraph::Futures& futures) const {
    const auto in_all = [&](std::uint64_t rest) {
      return rest == unlimited ? unlimited : sent_ + way.cost + rest;
    };
    return {{in_all(futures.cost[way.to].least), in_all(futures.cost[way.to].most)},
            futures.can_fail[way.to]};
  }

  std::optional<Script> script_of(const std::optional<StateGraph::Walk>& walk) {
    if (!walk) {
      return std::nullopt;
    }
    std::vector<Turn<Index>> turns;
    for (const Transition& taken : walk->transitions) {
      const std::vector<Transition> ways = transitions_from(state_of(taken.from));
      const auto way = std::ranges::find_if(ways, [&](const Transition& other) {
        return other.to == taken.to && other.cost == taken.cost;
      });
      if (space_.listed.size() > 0) {
        turns.push_back(
            {space_.origin(state_of(taken.from)), static_cast<std::size_t>(way - ways.begin())});
      }
    }
    return system_.script_of(turns);
  }

  const Search& search_;
  std::uint64_t sent_;
  ResumedSystem system_;
  StateSpace<ResumedSystem> space_;
  std::deque<State> unexpanded_{State{0}};
};

}  // namespace

Outlook look_ahead(const AsynchronousExecution& model, Limits& limits) {
  const Ring& ring = model.execution().ring();
  Setup setup = model.execution().setup().on_ring_of(ring.size());
  // The search counts messages from here on.
  if (!setup.rules.allow_messages(unlimited)) {
    setup.rules.limit_messages_to(setup.rules.max_messages - model.execution().counts().sent);
  }
  limits.count_work_in("states");
  LazyOrder order;
  StepTable steps(setup, ring.size(), ring.channels, {}, limits);
  const Search search{.ring = ring,
                      .order = order,
                      .steps = steps,
                      .limits = limits,
                      .weighs_chances = true,
                      .lists_errors = true};
  return OutlookSearch(search, model).run();
}

}  // namespace ringbound
