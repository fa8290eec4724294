#include "api/commands/symmetry.hpp"

#include <fmt/format.h>

#include "explorer/lemmas/lemma_arguments.hpp"
#include "explorer/lemmas/symmetric_graphs.hpp"
#include "explorer/lemmas/symmetric_rings.hpp"

namespace ringbound {
namespace {

RingSource symmetric_rings_among(const Instances& instances) {
  const Orientation orientation =
      instances.unoriented ? Orientation::unoriented : Orientation::oriented;
  if (instances.ids.empty()) {
    return std::bind_front(&SymmetricRings::next, SymmetricRings(instances.size, orientation));
  }
  return std::bind_front(&PortChoices::next, PortChoices(instances.ids, orientation));
}

RingSource networks_among(const Instances& instances, const Limits& limits) {
  if (!instances.graphs) {
    refuse_if(!instances.inputs.empty() || instances.chooses_initiators(),
              "--inputs and --initiators need --graph here; for a ring, that is --graph ring");
    return symmetric_rings_among(instances);
  }
  refuse_if(instances.has_any_initiators,
            "--initiators: the classes depend on who starts, so give positions such as 0,2");
  refuse_if(instances.root_choice == Openness::any,
            "--root: any root leaves each process alone in its class; give one position");
  refuse_if(!instances.inputs.empty() && instances.inputs.size() != instances.size,
            fmt::format("--inputs has {}, but the graph has {} processes", instances.inputs.size(),
                        instances.size));
  return [networks = symmetric_graphs(instances, limits), next = std::size_t{0}]() mutable {
    return next < networks.size() ? std::optional(std::move(networks[next++])) : std::nullopt;
  };
}

}  // namespace

void SymmetryRequest::declare(Options& options) {
  algorithm.declare(options);
  declare_ring(options, instances, largest_ring, RepeatedIds::allowed);
  options.toggle("--unoriented", instances.unoriented,
                 "Also swap left and right at some processes, which adds mirror symmetries");
  declare_graph(options, instances);
  declare_inputs(options, instances);
  declare_initiators(options, instances);
  declare_seed(options, seed);
  declare_budget(options, budget);
  trace.declare(options);
}

SymmetryAnswer answer(const SymmetryRequest& request, Limits& limits) {
  const Instances instances = with_size(request.instances);
  const RingSource rings = networks_among(instances, limits);
  SymmetryAnswer answer{
      {request.algorithm.load(limits, {.repeats = Repeats::never, .is_for_search = true})},
      instances};
  request.trace.record(answer, limits, [&](EventSink* sink, Json& closing) {
    const LemmaOptions options{request.seed.value_or(default_seed), request.budget};
    closing["lemma"] = "symmetry";  // First, for a trace that a failed step ends.
    answer.result = check_symmetry(answer.setup, rings, options, limits, sink);
    const std::optional<SymmetryRun>& run = answer.result.shown;
    if (!run) {
      return Conclusion();
    }
    closing["classes"] = Json::array({{{"from_round", 0}, {"of", run->classes}}});
    Conclusion conclusion{.violation = run->violation,
                          .stopped_by = run->stopped_by,
                          .divergence = run->divergence,
                          .argument = symmetry_argument(*run)};
    check_seed_drew_coins(request.seed, conclusion.verdict(), answer.result.observed);
    return conclusion;
  });
  return answer;
}

}  // namespace ringbound
