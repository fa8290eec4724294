#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/doubling_report.hpp"
#include "cli/reports/pasting_report.hpp"
#include "cli/reports/sync_adversary_report.hpp"

namespace ringbound {
namespace {

class AdversaryCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    algorithm_.note_search();
    ring_.declare(flags);
    flags.toggle("--sync", in_rounds_,
                 "Run in rounds on a symmetric ring, for the synchronous lower bound");
    declare_seed(flags, options_.seed);
    declare_budget(flags, options_.budget);
    trace_.declare(flags);
  }

  Report execute(Limits& limits) override {
    options_.size = ring_.size_within(limits);
    options_.leaves = std::move(ring_.ids);
    const Setup setup = algorithm_.load(limits).on_ring_of(options_.size);
    return trace_.record(setup, limits, [&](EventSink* sink, Json& closing) {
      if (!in_rounds_ && setup.is_anonymous()) {
        const Ring ring{options_.leaves.empty() ? arrange_ids(options_.size, IdOrder::increasing)
                                                : options_.leaves};
        const RunOptions run{.seed = options_.seed, .budget = options_.budget};
        if (std::optional<Doubling> doubling = double_the_ring(setup, ring, run, limits)) {
          return report_doubling(setup, ring.size(), std::move(*doubling), sink);
        }
      }
      Report report = in_rounds_ ? report_synchronous_adversary(
                                       setup, options_.size, options_.leaves, options_.seed,
                                       options_.budget, limits, sink, closing)
                                 : report_pasting_adversary(setup, options_, limits, sink, closing);
      algorithm_.require_parameters_read(report);
      return report;
    });
  }

 private:
  AlgorithmFlags algorithm_;
  RingFlags ring_;
  TraceFlags trace_;
  AttackOptions options_;
  bool in_rounds_ = false;
};

const bool adversary_is_registered =
    register_command(40, {"adversary", "Force many messages, as the n log n lower-bound proof does",
                          "hs -n 1024 --trace hs.json", make_command<AdversaryCommand>});

}  // namespace
}  // namespace ringbound
