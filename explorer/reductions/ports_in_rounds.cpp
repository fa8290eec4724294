#include "explorer/reductions/ports_in_rounds.hpp"

#include <algorithm>
#include <set>

namespace ringbound {
namespace {

class OrderAndZeroCoins final : public Choices {
 public:
  explicit OrderAndZeroCoins(LazyOrder& order) : order_(order) {}
  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/,
                     std::uint64_t /*sides*/) override {
    return 0;
  }
  bool less(RawId first, RawId second) override { return order_.less(first, second); }

 private:
  LazyOrder& order_;
};

}  // namespace

void PortsInRounds::examine(const Rounds& from, const Script& script, const Rounds& to) {
  const bool is_whole_round = from.is_between_rounds() && to.round_is_over();
  for (std::size_t index = 0; index < search_.ring.size(); ++index) {
    const Position position = position_at(index);
    if (search_.steps.ports_matter_at(position)) {
      continue;
    }
    Given given{position, to.round(), from.execution().process(position), {}};
    given.inbox.resize(search_.ring.degree(position));
    for (const auto& [action, coins] : script.steps) {
      if (action.process != position || !is_whole_round) {
        continue;
      }
      given.starts = given.starts || action.kind == ActionKind::start;
      given.ticks += action.kind == ActionKind::tick ? 1 : 0;
      if (action.kind == ActionKind::deliver) {
        std::vector<const Object*>& bodies = given.inbox[number(action.port)];
        // A loss is the action that can name any message of the next round.
        bodies.push_back(
            &from.delivered_by({ActionKind::lose, position, action.port, bodies.size()})->body);
      }
    }
    if (!is_whole_round || (is_new(given) && !is_blind_to_ports(given))) {
      search_.steps.note_ports_matter_at(position);
    }
  }
}

bool PortsInRounds::is_new(const Given& given) {
  Key key(*search_.setup().algorithm);
  key.add_process(given.before);
  for (const std::uint64_t part :
       {std::uint64_t{number(given.position)}, given.round, std::uint64_t{given.ticks},
        std::uint64_t{given.starts ? 1U : 0U}}) {
    key.add_number(part);
  }
  for (const std::vector<const Object*>& bodies : given.inbox) {
    key.add_number(bodies.size());
    std::ranges::for_each(bodies, [&](const Object* body) { key.add_message(*body); });
  }
  return seen_.insert(key.bytes()).second;
}

bool PortsInRounds::is_blind_to_ports(const Given& given) const {
  std::vector<Port> ports = listed_ports(given.inbox.size());
  const std::optional<std::string> searched = result_of(given, ports);
  while (searched && std::ranges::next_permutation(ports).found) {
    if (result_of(given, ports) != searched) {
      return false;
    }
  }
  return searched.has_value();
}

std::optional<std::string> PortsInRounds::result_of(const Given& given,
                                                    const std::vector<Port>& ports) const {
  OrderAndZeroCoins choices(search_.order);
  Stepper stepper(search_.setup(), search_.ring, choices);
  stepper.set_round(given.round);
  Process process = given.before;
  Key result(*search_.setup().algorithm);
  std::vector<std::vector<Object>> sent(ports.size());
  std::set<Round> alarms;
  bool is_unusable = false;

  const auto step = [&](abi::Call call) {
    stepper.step(process, given.position, call);
    is_unusable = is_unusable || stepper.effects().breach || !stepper.effects().coins.empty();
    alarms.insert(stepper.effects().alarms.begin(), stepper.effects().alarms.end());
    for (Send& send : stepper.sends()) {
      sent[number(ports[number(send.port)])].push_back(std::move(send.body));
    }
  };
  // With the same alarms before each tick, and at the end, the ticks are the same.
  const auto note_alarms = [&] {
    result.add_number(alarms.size());
    std::ranges::for_each(std::exchange(alarms, {}), [&](Round due) { result.add_number(due); });
  };
  try {
    if (given.starts) {
      step({Handler::start});
    }
    for (std::size_t port = 0; port < ports.size(); ++port) {
      for (const Object* body : given.inbox[number(ports[port])]) {
        step({Handler::receive, port_at(port), body});
      }
    }
    for (std::size_t tick = 0; tick < given.ticks; ++tick) {
      note_alarms();
      step({Handler::tick});
    }
  } catch (const Error& error) {
    if (error.kind != ErrorKind::exception) {
      throw;
    }
    return std::nullopt;
  } catch (const Interruption&) {
    search_.throw_if_stopped();
    return std::nullopt;
  }

  note_alarms();
  result.add_process(process);
  for (const std::vector<Object>& bodies : sent) {
    result.add_number(bodies.size());
    std::ranges::for_each(bodies, [&](const Object& body) { result.add_message(body); });
  }
  const bool is_as_seen = stepper.observed().is_within(search_.steps.observed());
  return is_as_seen && !is_unusable ? std::optional(result.bytes()) : std::nullopt;
}

}  // namespace ringbound
