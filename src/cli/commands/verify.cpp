#include "explorer/verify/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/model_flags.hpp"
#include "cli/flags/parse.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/counterexample.hpp"
#include "cli/reports/text.hpp"
#include "cli/reports/verify_report.hpp"
#include "explorer/verify/ring_patterns.hpp"
#include "model/task.hpp"
#include "plugin/load.hpp"

namespace ringbound {
namespace {

Shard parse_shard(std::string_view text) {
  constexpr std::uint64_t most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw Error(ErrorKind::usage, fmt::format("'{}' is not I/K, such as 2/8", text));
  }
  const std::uint64_t count = parse_integer(text.substr(slash + 1), 1, most_shards);
  return {parse_integer(text.substr(0, slash), 1, count), count};
}

Report report_on(const Setup& setup, const Question& question, const Verification& result,
                 bool is_verbose) {
  const bool is_complete = !result.violation && !result.error && result.stopped_by == Stop::none;
  Report report;
  report.describe(setup.on_ring_of(question.size));
  describe_question(report, question);
  if (const std::vector<std::int64_t> inputs = inputs_to_try(setup, question); !inputs.empty()) {
    report.json["inputs_tried"] = inputs_json(inputs);
  }
  report.json["engine"] = result.engine;
  report.json["reductions"] = result.reductions;
  report.line("{}, n = {}", printable(setup.name), question.size);
  if (is_verbose) {
    report.line("engine: {}; reductions: {}{}", result.engine,
                result.reductions.empty() ? "none" : "", fmt::join(result.reductions, ", "));
  }
  describe_coverage(report, question, result.coverage, setup.cost, result.asked_cost, is_complete);
  std::string holds;
  if (result.violation || result.error) {
    report.json["covers"] = "the counterexample";
    if (result.witness->ring.size() < question.size) {
      report.line("it fails on a smaller ring too, which is easier to follow");
    }
    describe_counterexample(report, setup, *result.witness);
  } else {
    holds = describe_scope(report, question, result.coverage, result.id_sets, is_complete,
                           result.depth);
  }
  if (result.error) {
    report.verdict = Verdict::error;
    report.json["error"] = error_json(*result.error);
    report.line("ringbound: {}", explain(*result.error));
    return report;
  }
  report.describe_growth(result.grows);
  if (!result.why_undecided.empty()) {
    report.json["reason"] = result.why_undecided;
    report.line("reason: {}", result.why_undecided);
  }
  report.conclude(result.violation, result.stopped_by, holds);
  return report;
}

std::vector<std::string> row_for(const Setup& setup, const Question& question,
                                 const Verification& result, const Report& report) {
  const bool holds = report.verdict == Verdict::holds;
  return {std::to_string(question.size),
          std::string(result.violation ? name_of(result.violation->kind) : name_of(report.verdict)),
          grouped(result.coverage.states.str()),
          holds && !setup.cost.is_time() ? fewest_text(result.asked_cost) : "",
          holds ? most_text(result.asked_cost) : ""};
}

class VerifyCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    flags.option(
        "-n", "N|A..B",
        [this](const std::string& text) {
          sizes_ = parse_sizes(text, Stride::every, Question::largest_for_one_ring);
        },
        "Every ring of this size, or of each of these sizes");
    declare_ids(flags, question_.ids, RepeatedIds::refused,
                [this](std::size_t size) { return sizes_ == std::vector{size}; });
    declare_id_set(flags, question_.id_set);
    declare_inputs(flags, question_.inputs);
    algorithm_.declare_model(flags);
    declare_channels(flags, question_.channels);
    flags.toggle("--unoriented", question_.unoriented,
                 "Also try rings whose processes disagree on left and right");
    flags.choice<bool>("--schedule", in_rounds_, {{"all", false}, {"rounds", true}},
                       "Every schedule (default, unless the algorithm has `tick`), or in rounds");
    flags.choice<bool>("--reduction", question_.reduces, {{"auto", true}, {"none", false}},
                       "Whether to skip work that cannot change the answer (default: auto)");
    flags.choice<Engine>("--engine", question_.engine,
                         {{"auto", Engine::automatic},
                          {"explicit", Engine::explicit_search},
                          {"symbolic", Engine::symbolic}},
                         "State by state, or by decision diagrams (default: the quicker)");
    flags.toggle("--verbose", is_verbose_,
                 "Also name the engine and the reductions that were used");
    algorithm_.declare_cost(flags);
    declare_depth(flags, question_.depth);
    flags.toggle("--histogram", question_.wants_histogram,
                 "Count how many rings have each worst-case cost");
    flags.option(
        "--shard", "I/K",
        [this](const std::string& text) {
          question_.shard = parse_shard(text);
          is_shard_ = true;
        },
        "Check only part I of K of the rings; `merge` joins the reports");
    trace_.declare(flags);
  }

  Report execute(Limits& limits) override {
    check_sizes();
    algorithm_.check_limit_at(sizes_);
    const Setup setup = algorithm_.load(limits, Repeats::always);
    question_.in_rounds = in_rounds_.value_or(setup.is_synchronous());
    question_.size = std::ranges::max(sizes_);
    question_.is_anonymous = setup.is_anonymous();
    check_answerable(setup, question_);
    return trace_.record(setup, limits, [&](EventSink* sink, Json& closing) {
      question_.wants_costliest = sink != nullptr;
      Report report = verify_each_size(setup, limits, sink, closing);
      if (is_shard_) {
        report.json["fingerprint"] = fingerprint_of(*setup.algorithm) +
                                     (setup.task ? setup.task->definition().source_digest : "");
      }
      algorithm_.require_parameters_read(report);
      return report;
    });
  }

 private:
  void check_sizes() {
    const auto refuse_if = [](bool wrong, const std::string& message) {
      if (wrong) {
        throw Error(ErrorKind::usage, message);
      }
    };
    const bool all_rings = question_.ids.empty();
    refuse_if(
        (!all_rings || !question_.id_set.empty() || !question_.inputs.empty()) && sizes_.size() > 1,
        "a range of sizes does not go with --ids, --id-set or --inputs");
    if (sizes_.size() <= 1) {
      sizes_ = {RingFlags{sizes_.empty() ? std::nullopt : std::optional(sizes_[0]), question_.ids,
                          question_.id_set, question_.inputs}
                    .size()};
    }
    refuse_if(is_shard_ && (!all_rings || sizes_.size() > 1),
              "--shard splits the arrangements of one size: give it with -n N alone");
  }

  // The report, and the trace, are those of the first size that does not hold, or else of the last.
  Report verify_each_size(const Setup& setup, Limits& limits, EventSink* sink, Json& closing) {
    Table table("><>>>",
                {"n", "verdict", "states", "fewest",
                 setup.cost.is_messages() ? "most" : "most " + printable(setup.cost.name())});
    Json rows = Json::array();
    Report shown;
    std::optional<Witness> witness;
    for (const std::size_t size : sizes_) {
      question_.size = size;
      Verification result = verify(setup, question_, limits);
      Report report = report_on(setup, question_, result, is_verbose_);
      table.add_row(row_for(setup, question_, result, report));
      rows.push_back(report.json);
      rows.back()["verdict"] = name_of(report.verdict);
      if (shown.verdict == Verdict::holds || result.violation || result.error) {
        shown = std::move(report);
        witness = std::move(result.witness);
      }
      if (result.violation || result.error || result.grows ||
          (limits.stopped() && result.stopped_by != Stop::none)) {
        break;
      }
    }
    if (witness && sink != nullptr) {
      run_witness(setup, *witness, sink);
      if (witness->script.loop) {
        closing["loop"] = *witness->script.loop;
      }
    }
    if (sizes_.size() > 1) {
      shown.json["sizes"] = std::move(rows);
      shown.text = table.text() + '\n' + shown.text;
    }
    return shown;
  }

  AlgorithmFlags algorithm_;
  TraceFlags trace_;
  std::vector<std::size_t> sizes_;
  Question question_;
  std::optional<bool> in_rounds_;
  bool is_shard_ = false;
  bool is_verbose_ = false;
};

const bool verify_is_registered =
    register_command(60, {"verify", "Check every ring of a size, under every schedule and coin",
                          "peterson -n 2..8 --channels unordered", make_command<VerifyCommand>});

}  // namespace
}  // namespace ringbound
