#include "explorer/lemmas/order.hpp"

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/active_rounds_json.hpp"
#include "cli/reports/text.hpp"
#include "model/lemmas/ring_profiles.hpp"

namespace ringbound {
namespace {

void describe_last_arrangement(Report& report, const OrderResult& result) {
  report.line("ring: {}", ids_text(result.shown.ids));
  if (const std::optional<Divergence>& found = result.shown.divergence) {
    report.line("order-equivalent {}: {} and {}", found->radius ? "neighbourhoods" : "rings",
                ids_text(found->stretches[0]), ids_text(found->stretches[1]));
  }
  report.line("arrangements that passed before it: {}", grouped(result.rings));
}

void describe_wrong_elections(Report& report, const OrderResult& result) {
  report.json["wrong_elections"] = result.wrong_elections;
  if (const std::optional<OrderRun>& first = result.first_wrong) {
    report.line("note: the election is wrong on {}; on {}, {}",
                counted(result.wrong_elections, "arrangement"), ids_text(first->ids),
                printable(first->fault->message));
  }
}

class OrderCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    algorithm_.note_search();
    ring_.declare(flags);
    declare_seed(flags, options_.seed);
    declare_budget(flags, options_.budget);
    trace_.declare(flags);
  }

  Report execute(Limits& limits) override {
    const std::size_t size = ring_.size();
    const Setup setup = algorithm_.load(limits, Repeats::never).on_ring_of(size);
    return trace_.record(setup, limits, [&](EventSink* sink, Json& closing) {
      closing["lemma"] = "order";
      const OrderResult result = check_order(setup, size, ring_.ids, options_, limits, sink);
      Report report = describe(setup, result);
      if (report.verdict == Verdict::holds && algorithm_.may_hide_state()) {
        // A global can also change between two arrangements, where no comparison shows it.
        check_order(algorithm_.load(limits), size, ring_.ids, options_, limits, nullptr);
        limits.throw_if_stopped();
      }
      algorithm_.require_parameters_read(report);
      const OrderRun& run = result.shown;
      if (sink != nullptr) {
        add_order_keys(closing, run.ids, run.active_rounds);
        if (!run.is_final() && !run.fault && only_compares_ids(run.observed)) {
          closing["bound"] = bound_of(measure_ring(run.ids, limits).profile);
        }
      }
      return report;
    });
  }

 private:
  Report describe(const Setup& setup, const OrderResult& result) const {
    const OrderRun& run = result.shown;
    Report report;
    report.describe(setup);
    report.line("{} on {}, run with several sets of ids in that order", printable(setup.name),
                scope());
    report.json["n"] = ring_.size();
    report.json["ids"] = ids_json(run.ids);
    report.json["rings"] = result.rings;
    report.json["covers"] = coverage(result);
    if (run.is_final()) {
      describe_last_arrangement(report, result);
    } else {
      report.line("arrangements: {}", grouped(result.rings));
    }
    describe_wrong_elections(report, result);
    report.describe(result.observed);
    report.conclude(run.violation, run.stopped_by,
                    "order-equivalent rings and neighbourhoods act alike, as the lemma says, on " +
                        coverage(result));
    if (run.divergence) {
      report.json["violation"].update(divergence_json(*run.divergence));
    }
    return report;
  }

  std::string scope() const {
    return ring_.ids.empty() ? "every arrangement of " + counted(ring_.size(), "id")
                             : "the given arrangement";
  }

  std::string coverage(const OrderResult& result) const {
    if (result.shown.is_final()) {
      return "the first " + counted(result.rings, "arrangement");
    }
    return scope() + (result.observed.has(Feature::value) ? ", for the values tried" : "") +
           (result.observed.has(Feature::coin) ? ", for the coins drawn" : "");
  }

  AlgorithmFlags algorithm_{ViolationKind::dissimilar};
  RingFlags ring_;
  TraceFlags trace_;
  LemmaOptions options_;
};

const bool order_is_registered =
    register_command(71, {"order", "Check that order-equivalent ids lead to similar executions",
                          "hs -n 6", make_command<OrderCommand>});

}  // namespace
}  // namespace ringbound
