#include "explorer/outlook/outlook.hpp"

#include <map>

#include "explorer/explicit/state_space.hpp"
#include "explorer/graph/futures.hpp"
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
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Position position = position_at(index);
      CellContents contents{.local =
                                search.steps.continued(search.steps.fresh_local(ring, position),
                                                       model.execution().process(position))};
      for (std::uint32_t port = 0; port < ring.degree(position); ++port) {
        const Channel channel = channel_into(position, port_at(port));
        const Channel origin = ring.channel_from(position, channel.port);
        Words& words = search.steps.words();
        Word& waiting =
            contents.waiting[ring.is_graph() ? 0 : number(ring.side_of(position, channel.port))];
        for (std::size_t place = 0; place < model.in_flight()[channel].size(); ++place) {
          const Letter letter = search.steps.intern(model.in_flight()[channel][place].body);
          waiting = words.joined(
              waiting, words.intern({ring.is_graph() ? on_port(letter, channel.port) : letter}),
              ring.is_graph());
          in_flight_.send(origin.receiver, origin.port, number(letter));
          letters_[channel].push_back(letter);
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
    const std::vector<Letter>& waiting = letters_.at(action.channel());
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
  std::map<Channel, std::vector<Letter>> letters_;  // By place.
};

// The vertices from which `broken` or one of these end components can be reached.
VertexSet leading_to_failure(const StateGraph& graph, const StateGraph& traps) {
  VertexSet can_fail(graph.size());
  spread(can_fail, true, graph.limits(), [&](Vertex at) {
    return at == vertex::broken || !traps.leaving(at).empty() ||
           may_enter(graph.leaving(at), can_fail);
  });
  return can_fail;
}

Outlook outlook_from(const AsynchronousExecution& model, const Search& search) {
  ResumedSystem system(search, model);
  StateSpace space(system, {.tells_sent_apart = !search.rules().allow_messages(unlimited)},
                   search.limits);
  StateGraph graph(search.limits);
  std::vector<State> stored{State{0}};  // With one cursor, the store numbers them in a row.
  for (std::size_t next = 0; next < stored.size(); ++next) {
    search.throw_if_stopped();
    search.limits.add_work(1);
    space.add_vertex_to(graph, space.expand(stored[next]), stored);
  }
  const StateGraph traps =
      search.rules().checks(ViolationKind::livelock)
          ? end_components(graph)
          : graph.with_actions([](Vertex /*any*/, Transitions /*any*/) { return false; });
  const VertexSet can_fail = leading_to_failure(graph, traps);
  const Futures futures(graph);
  const auto prospect_after = [&](Transition way) {
    way.cost += model.execution().counts().sent;
    return Prospect{futures.cost_by(way), can_fail[way.to]};
  };
  const auto script_of = [&](const std::optional<Walk>& walk) {
    return walk ? std::optional(space.script_of(*walk, graph)) : std::nullopt;
  };
  const std::optional<Walk> costliest = futures.costliest();
  Outlook outlook{
      .prospect = prospect_after({.to = vertex::initial}),
      .most = costliest ? script_of(completed(*costliest, graph)) : std::nullopt,
      .fewest = script_of(futures.cheapest()),
      .failing = script_of(graph.leads_to(vertex::broken)
                               ? ShortestWalks(graph, vertex::initial).to(vertex::broken)
                               : livelock_in(graph, traps))};
  space.expand(State{0});
  for (std::size_t index = 0; index < space.listed.size(); ++index) {
    const Turn<ResumedSystem::Index> turn{space.origin(State{0}), index};
    const Script::Step step = system.script_of({&turn, 1}).steps.at(0);
    for (const Action& action : system.alike(step.action, search.ring.channels)) {
      outlook.choices.push_back(
          {{action, step.coins}, prospect_after(graph.leaving(vertex::initial)[index])});
    }
  }
  return outlook;
}

}  // namespace

Outlook look_ahead(const AsynchronousExecution& model, Limits& limits) {
  const Ring& ring = model.execution().ring();
  Setup setup = model.execution().setup().on(ring);
  // The search counts messages from here on.
  setup.cost = Cost();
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
  return outlook_from(model, search);
}

}  // namespace ringbound
