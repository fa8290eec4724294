#include "api/commands/order.hpp"

#include "api/active_rounds_json.hpp"
#include "api/options/rings_only.hpp"
#include "explorer/lemmas/lemma_arguments.hpp"
#include "model/lemmas/ring_profiles.hpp"

namespace ringbound {

void OrderRequest::declare(Options& options) {
  algorithm.declare(options);
  declare_ring(options, instances);
  declare_rings_only(options, "the order lemma");
  declare_seed(options, seed);
  declare_budget(options, budget);
  trace.declare(options);
}

OrderAnswer answer(const OrderRequest& request, Limits& limits) {
  const Instances instances = with_size(request.instances);
  const LemmaOptions options{request.seed.value_or(default_seed), request.budget};
  const PluginOptions once{.repeats = Repeats::never, .is_for_search = true};
  OrderAnswer answer{{request.algorithm.load(limits, once).on_ring_of(instances.size)}, instances};
  request.trace.record(answer, limits, [&](EventSink* sink, Json& closing) {
    answer.result = check_order(answer.setup, instances.size, instances.ids, options, limits, sink);
    const OrderRun& run = answer.result.shown;
    if (!run.is_final() && *once.may_hide_state) {
      // A global can also change between two arrangements, where no comparison shows it.
      check_order(request.algorithm.load(limits, {.is_for_search = true}), instances.size,
                  instances.ids, options, limits, nullptr);
      limits.throw_if_stopped();
    }
    closing["lemma"] = "order";
    if (sink != nullptr) {
      add_order_keys(closing, run.ids, run.active_rounds);
      if (!run.is_final() && !run.fault && only_compares_ids(run.observed)) {
        closing["bound"] = bound_of(measure_ring(run.ids, limits).profile);
      }
    }
    return Conclusion{.violation = run.violation,
                      .stopped_by = run.stopped_by,
                      .divergence = run.divergence,
                      .argument = order_argument(run)};
  });
  return answer;
}

}  // namespace ringbound
