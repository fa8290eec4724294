#pragma once

#include <cstdint>
#include <optional>

#include "api/options/options.hpp"
#include "model/instances.hpp"
#include "model/schedules/run.hpp"
#include "support/verdict.hpp"

namespace ringbound {

enum class RepeatedIds { refused, allowed };

// -n and --ids: a size or one ring.
void declare_ring(Options& options, Instances& instances, std::size_t largest_size = largest_ring,
                  RepeatedIds repeats = RepeatedIds::refused);
// After -n, since a size settles a first line that could be a count.
void declare_ids(Options& options, Instances& instances, RepeatedIds repeats);
void declare_id_set(Options& options, Instances& instances);
void declare_inputs(Options& options, Instances& instances);
void declare_ranks(Options& options, Instances& instances);
void declare_initiators(Options& options, Instances& instances);
// --graph alone.
void declare_shape(Options& options, Instances& instances);
// --graph, --ports, --weights and --root.
void declare_graph(Options& options, Instances& instances);
void declare_channels(Options& options, Channels& channels);
void declare_seed(Options& options, std::optional<std::uint64_t>& seed);
void declare_depth(Options& options, std::uint64_t& depth);
void declare_budget(Options& options, std::optional<std::uint64_t>& budget);

// With the size that the options give. Throws a usage error if none does, or they differ.
Instances with_size(Instances instances);
// The same, but it first stops the limits if that many processes cannot fit in memory. On a ring of
// millions, it lets the work be abandoned when it is stopped.
Instances with_size_within(Instances instances, Limits& limits);

inline constexpr std::uint64_t default_seed = 1;

// For a question in which only coins could use the seed. Throws a usage error if one was given, and
// the question holds with no coin drawn.
void check_seed_drew_coins(std::optional<std::uint64_t> seed, Verdict verdict, Features observed);

// For a report on a failure. Empty unless the algorithm has read ids that were not given.
std::string hint_at_ranks(const Instances& instances, Features observed);

// The schedule that was asked for. By default that is rounds for an algorithm with `tick`, and the
// oldest message first unless only a random schedule would show faults or what `needs_random`.
Schedule chosen_schedule(const Setup& setup, std::optional<Schedule> asked,
                         bool needs_random = false);

// The options of a command that takes one instance.
struct DrawnRing {
  void declare(Options& options, std::size_t largest_size);
  // Call it once `instances` has its size.
  Ring draw(const Setup& setup, std::uint64_t seed) const;

  Instances instances;
  std::optional<IdOrder> order;
};

}  // namespace ringbound
