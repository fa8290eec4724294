#include "api/commands/prove.hpp"

#include "api/options/parse.hpp"
#include "api/options/rings_only.hpp"

namespace ringbound {

void ProveRequest::declare(Options& options) {
  algorithm.declare(options);
  declare_channels(options, channels);
  options.parsed("--search-time", "SECONDS", patience, parse_seconds,
                 "The work to spend, in seconds of an idle machine (default: 7)");
  declare_rings_only(options, "`prove`");
  trace.declare(options);
}

ProveAnswer answer(const ProveRequest& request, Limits& limits) {
  request.algorithm.check_limit_at({1, 2});
  ProveAnswer answer{
      {request.algorithm.load(
          limits, {.repeats = Repeats::always, .is_for_search = true, .is_for_proof = true})},
      request.channels};
  request.trace.record(answer, limits, [&](EventSink* sink, Json& /*closing*/) {
    const ProveResult& result = answer.result =
        prove({answer.setup, request.channels}, request.patience, limits);
    if (sink != nullptr && (result.violation || result.error)) {
      run_witness(answer.setup, *result.proof.witness, sink);
    }
    return Conclusion{.violation = result.violation,
                      .stopped_by = result.holds() ? Stop::none : result.stopped_by,
                      .error = result.error,
                      .is_unsettled = !result.holds()};
  });
  return answer;
}

}  // namespace ringbound
