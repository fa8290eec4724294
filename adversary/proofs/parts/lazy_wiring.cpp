#include "adversary/proofs/parts/lazy_wiring.hpp"

#include <algorithm>

#include "adversary/proofs/parts/run.hpp"

namespace ringbound {

void Group::add(const Group& other) {
  members.insert(members.end(), other.members.begin(), other.members.end());
  steps.insert(steps.end(), other.steps.begin(), other.steps.end());
  sent += other.sent;
  edges += other.edges;
  leaders += other.leaders;
  is_broken = is_broken || other.is_broken || leaders > 1;
}

LazyWiring::LazyWiring(ProofContext& context, std::size_t size, std::size_t most_processes)
    : context_(context),
      size_(size),
      network_{.ids = fresh_ids(1, most_processes),
               .graph = wired({.size = size, .is_partly_listed = true}),
               .told_size = size},
      coins_(context.question.seed, coin_streams_by_id(network_)),
      stepper_(context.setup_of_parts(), network_, coins_) {
  context.count_run();
}

Group LazyWiring::start_process() {
  Group group{{position_at(members_.size())}};
  members_.push_back({stepper_.fresh_process(network_.ids.at(members_.size())),
                      {},
                      static_cast<std::uint32_t>(size_ - 1)});
  step(group, Action::start(group.members[0]), nullptr);
  return group;
}

void LazyWiring::step(Group& group, const Action& action, const Object* message) {
  Process& process = member(action.process).process;
  group.steps.push_back(action);
  try {
    stepper_.step(process, action.process, {handler_of(action.kind), action.port, message});
  } catch (const Error& error) {
    context_.observe(stepper_.observed());
    if (error.kind != ErrorKind::exception) {
      throw;
    }
    group.is_broken = true;
    return;
  }
  context_.count_step(stepper_.observed());
  group.leaders += stepper_.effects().decided && process.is_leader() ? 1 : 0;
  group.is_broken = stepper_.effects().breach || group.leaders > 1;
  for (Send& send : stepper_.sends()) {
    Outlet& outlet = outlets_[channel_into(action.process, send.port).key()];
    outlet.waiting.push(std::move(send.body));
    if (!outlet.far_end) {
      member(action.process).unwired.insert(send.port);
    }
    due_.push(channel_into(action.process, send.port));
    ++group.sent;
  }
}

void LazyWiring::settle(Group& group, std::uint64_t most_sent) {
  due_.clear();
  for (const Position position : group.members) {
    member(position).first_stranger = 0;
    for (const Port port : member(position).unwired) {
      due_.push(channel_into(position, port));
    }
  }
  while (!due_.empty() && !group.is_broken && group.sent < most_sent) {
    const Channel port = due_.pop();
    Outlet& outlet = outlets_.at(port.key());
    if (outlet.far_end && !outlet.waiting.empty()) {
      const Object message = outlet.waiting.pop();
      step(group, Action::deliver(*outlet.far_end), &message);
    } else if (const auto far_end = outlet.far_end ? std::nullopt : wire_within(group, port)) {
      for (const Channel end : {port, *far_end}) {
        for (std::size_t count = outlets_.at(end.key()).waiting.size(); count > 0; --count) {
          due_.push(Channel(end));
        }
      }
    }
  }
}

std::optional<Channel> LazyWiring::wire_within(Group& group, Channel port) {
  const Position sender = receiver_of(port);
  for (std::size_t& index = member(sender).first_stranger; index < group.members.size(); ++index) {
    const Position other = group.members[index];
    if (other != sender && neighbours_.insert(std::minmax(sender, other)).second) {
      const Channel far_end = channel_into(other, free_port_of(other));
      for (const auto& [one, two] : {std::pair(port, far_end), {far_end, port}}) {
        outlets_[one.key()].far_end = two;
        member(receiver_of(one)).unwired.erase(port_of(one));
      }
      edges_.push_back({port, far_end});
      ++group.edges;
      return far_end;
    }
  }
  return std::nullopt;
}

// A port that has not been sent on is better, since that message will then need an edge of its own.
Port LazyWiring::free_port_of(Position position) {
  Member& owner = member(position);
  while (owner.untouched > 0 &&
         outlets_.contains(channel_into(position, port_at(owner.untouched - 1)).key())) {
    --owner.untouched;
  }
  return owner.untouched > 0 ? port_at(owner.untouched - 1) : *owner.unwired.begin();
}

bool LazyWiring::is_hungry(const Group& group) const {
  return std::ranges::any_of(group.members, [&](Position position) {
    return !members_[number(position)].unwired.empty();
  });
}

ExecutionPlan LazyWiring::finish(Group group) {
  constexpr Position absent = Wiring::nowhere;
  std::vector<Position> places(network_.size(), absent);
  for (std::size_t index = 0; index < group.members.size(); ++index) {
    places[number(group.members[index])] = position_at(index);
  }
  // Those that fill it up have the least ids that are left, and forget what they did in other
  // groups.
  std::erase_if(edges_,
                [&](const auto& ends) { return places[number(receiver_of(ends[0]))] == absent; });
  absl::erase_if(outlets_, [&](const auto& entry) { return places[entry.first >> 32] == absent; });
  absl::erase_if(neighbours_,
                 [&](const auto& pair) { return places[number(pair.first)] == absent; });
  members_.resize(network_.size());
  for (std::size_t index = 0; group.members.size() < size_; ++index) {
    if (places[index] == absent) {
      places[index] = position_at(group.members.size());
      group.members.push_back(position_at(index));
      members_[index] = {{}, {}, static_cast<std::uint32_t>(size_ - 1)};
    }
  }

  ExecutionPlan plan;
  for (const Position position : group.members) {
    plan.network.ids.push_back(network_.ids[number(position)]);
    member(position).first_stranger = 0;
    while (!member(position).unwired.empty()) {
      wire_within(group, channel_into(position, *member(position).unwired.begin())).value();
    }
  }
  Graph graph{.size = size_, .family = "complete", .is_partly_listed = true};
  for (auto [one, other] : edges_) {
    one.receiver = places[number(one.receiver)];
    other.receiver = places[number(other.receiver)];
    const auto [low, high] = std::minmax(one, other);
    graph.edges.push_back({low.receiver, high.receiver});
    graph.ports.push_back({low.port, high.port});
  }
  plan.network.graph = wired(std::move(graph));
  plan.coin_streams = coin_streams_by_id(plan.network);
  plan.steps = std::move(group.steps);
  for (Action& action : plan.steps) {
    action.process = places[number(action.process)];
  }
  return plan;
}

}  // namespace ringbound
