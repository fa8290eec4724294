#include "adversary/worst/candidate.hpp"

#include <algorithm>
#include <bit>

#include "model/schedules/drive.hpp"

namespace ringbound {
namespace {

// A paste lets the messages to the right go first.
void open_edge(Timing& timing, const Ring& ring, std::size_t before, Time level) {
  const Channel rightwards = ring.channel_from(position_at(before), Port::right);
  const Channel leftwards = ring.channel_from(receiver_of(rightwards), Port::left);
  timing.channels[index_in_ring(rightwards)].opens_at = level * time_of_a_stage;
  timing.channels[index_in_ring(leftwards)].opens_at = level * time_of_a_stage + 1;
}

void open_pasted_edges(Timing& timing, const Ring& ring, const PasteTree& tree, Span line,
                       std::size_t first) {
  if (line.length == 1) {
    return;
  }
  const auto [left, right] = tree.halves_of(line);
  const std::size_t boundary = first + left.length;
  open_pasted_edges(timing, ring, tree, left, first);
  open_pasted_edges(timing, ring, tree, right, boundary);
  open_edge(timing, ring, boundary - 1, std::bit_width(line.length - 1));
}

}  // namespace

Ranks ranks_in(std::span<const Leaf> processes) {
  std::vector<std::uint64_t> ids(processes.size());
  std::ranges::transform(processes, ids.begin(), [](const Leaf& leaf) { return number(leaf.id); });
  Ranks ranks(processes.size());
  std::ranges::transform(ranks_of(ids), ranks.begin(), [](RawId id) { return number(id) - 1; });
  return ranks;
}

Candidate candidate_of(std::span<const RawId> ids) {
  return {leaves_of(ids)};
}

Candidate candidate_of(const Ranks& ranks) {
  std::vector<RawId> ids(ranks.size());
  std::ranges::transform(ranks, ids.begin(), [](std::uint32_t rank) { return RawId{rank + 1}; });
  return candidate_of(ids);
}

Candidate candidate_of(const PasteTree& tree) {
  const std::size_t size = tree.whole().length;
  const Ring ring{ids_of(tree.arrangement())};
  Timing timing(size);
  open_pasted_edges(timing, ring, tree, tree.whole(), 0);
  open_edge(timing, ring, size - 1, std::bit_width(size) + 1);
  return {tree.arrangement(), std::move(timing)};
}

Ring Conditions::ring_of(const Candidate& candidate) const {
  Instances one = instances;
  one.size = candidate.processes.size();
  one.ids = ids_of(candidate.processes);
  one.inputs = candidate.inputs.empty() ? instances.inputs : candidate.inputs;
  one.graphs.reset();  // The candidate has its own.
  Ring ring = one.draw(setup, seed);
  ring.graph = candidate.graph;
  if (instances.has_any_initiators) {
    ring.passive = candidate.passive;
    ring.passive.resize(one.size);
  }
  return ring;
}

RunResult Conditions::run(const Candidate& candidate, Limits& limits, EventSink* sink) const {
  Ring ring = ring_of(candidate);
  std::vector<std::uint32_t> streams = coin_streams_of(candidate.processes);
  if (candidate.schedule_seed) {
    return ringbound::run(setup, std::move(ring),
                          {Schedule::random, *candidate.schedule_seed, budget, std::move(streams)},
                          limits, sink);
  }
  if (!candidate.timing) {
    const Schedule schedule = schedules == Schedules::rounds ? Schedule::rounds : Schedule::oldest;
    return ringbound::run(setup, std::move(ring), {schedule, seed, budget, std::move(streams)},
                          limits, sink);
  }
  const std::size_t size = std::max(ring.size(), ring.edge_count());
  SeededCoins coins(seed, std::move(streams));
  TimedSchedule schedule(AsynchronousExecution(setup, std::move(ring), coins, sink),
                         *candidate.timing);
  RunResult result = conclude(schedule.execution(),
                              drive(schedule, size, budget.value_or(default_budget(size)), limits));
  result.outputs = schedule.execution().outputs();
  return result;
}

}  // namespace ringbound
