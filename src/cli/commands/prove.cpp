#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/parse.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/prove_report.hpp"

namespace ringbound {
namespace {

class ProveCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    algorithm_.note_search();
    declare_channels(flags, channels_);
    flags.option(
        "--search-time", "SECONDS",
        [this](const std::string& text) { patience_ = Seconds(parse_seconds(text)); },
        "How long to look for a proof or a counterexample (default: 7)");
    trace_.declare(flags);
  }

  Report execute(Limits& limits) override {
    algorithm_.check_limit_at({1, 2});
    const Setup setup = algorithm_.load(limits, Repeats::always);
    return trace_.record(setup, limits, [&](EventSink* sink, Json& /*closing*/) {
      const Claim claim{setup, channels_};
      const ProveResult result = prove(claim, patience_, limits);
      if (sink != nullptr && (result.violation || result.error)) {
        run_witness(setup, *result.proof.witness, sink);
      }
      Report report = report_proof(claim, result);
      algorithm_.require_parameters_read(report);
      return report;
    });
  }

 private:
  AlgorithmFlags algorithm_;
  TraceFlags trace_;
  Channels channels_ = Channels::fifo;
  Seconds patience_{7};
};

const bool prove_is_registered = register_command(
    67, {"prove", "Prove the algorithm correct on rings of every size",
         "hs --only two-leaders --channels unordered", make_command<ProveCommand>});

}  // namespace
}  // namespace ringbound
