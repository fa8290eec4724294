#include "api/commands/symmetry.hpp"

#include "explorer/lemmas/lemma_arguments.hpp"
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

}  // namespace

void SymmetryRequest::declare(Options& options) {
  algorithm.declare(options);
  declare_ring(options, instances, largest_ring, RepeatedIds::allowed);
  options.toggle("--unoriented", instances.unoriented,
                 "Also swap left and right at some processes, which adds mirror symmetries");
  declare_seed(options, seed);
  declare_budget(options, budget);
  trace.declare(options);
}

SymmetryAnswer answer(const SymmetryRequest& request, Limits& limits) {
  const Instances instances = with_size(request.instances);
  const RingSource rings = symmetric_rings_among(instances);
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
