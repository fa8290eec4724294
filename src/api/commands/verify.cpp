#include "api/commands/verify.hpp"

#include <fmt/format.h>

#include <utility>
#include "api/options/parse.hpp"
#include "explorer/verify/widely.hpp"
#include "model/task.hpp"
#include "plugin/load.hpp"
#include "plugin/task/python_task.hpp"

namespace ringbound {
namespace {

constexpr std::uint16_t early_timers_by_default = 2;

Shard parse_shard(std::string_view text) {
  constexpr std::uint64_t most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw Error(ErrorKind::usage, fmt::format("'{}' is not I/K, such as 2/8", text));
  }
  const std::uint64_t count = parse_integer(text.substr(slash + 1), 1, most_shards);
  return {parse_integer(text.substr(0, slash), 1, count), count};
}

std::vector<std::size_t> sizes_to_verify(const VerifyRequest& request) {
  const Instances& given = request.instances;
  const bool has_one_size = !given.ids.empty() || !given.id_set.empty() || !given.inputs.empty();
  std::vector<std::size_t> sizes = request.sizes;
  if (sizes.empty() && !has_one_size && given.graphs && given.graphs->is_class) {
    sizes = given.graphs->sizes.empty() ? std::vector<std::size_t>{2, 3, 4} : given.graphs->sizes;
  }
  const bool is_range = sizes.size() > 1;
  refuse_if(is_range && has_one_size,
            "a range of sizes does not go with --ids, --id-set or --inputs");
  sizes.resize(std::max<std::size_t>(sizes.size(), 1));
  for (std::size_t& size : sizes) {
    Instances one = given;
    one.size = size;
    size = with_size(std::move(one)).size;
  }
  refuse_if(request.shard && (!given.ids.empty() || given.has_ranks || is_range),
            "--shard splits the arrangements of one size: give it with -n N alone");
  return sizes;
}

void verify_each(VerifyAnswer& answer, Question question, const std::vector<std::size_t>& sizes,
                 std::uint16_t early_timers, Limits& limits) {
  bool all_hold = true;
  for (const std::size_t size : sizes) {
    question.resize(size);
    answer.sizes.push_back({question, verify_widely(answer.setup, question, early_timers, limits)});
    const Verification& result = answer.sizes.back().result;
    const bool fails = result.violation || result.error;
    answer.decisive = all_hold || fails ? answer.sizes.size() - 1 : answer.decisive;
    all_hold = all_hold && result.stopped_by == Stop::none;
    if (fails || result.grows || (limits.stopped() && result.stopped_by != Stop::none)) {
      return;
    }
  }
}

}  // namespace

void declare_reduction(Options& options, std::optional<bool>& reduces) {
  options.choice<bool>("--reduction", reduces, {{"auto", true}, {"none", false}},
                       "Whether to skip work that cannot change the answer (default: auto)");
}

void VerifyRequest::declare(Options& options) {
  algorithm.declare(options);
  options.option(
      "-n", "N|A..B",
      [this](const std::string& text) {
        sizes = parse_sizes(text, Stride::every, Question::largest_for_one_ring);
        instances.size = sizes.size() == 1 ? sizes[0] : 0;
      },
      "Every ring or graph of this size, or of each of these sizes", Options::Shape::list);
  declare_ids(options, instances, RepeatedIds::refused);
  declare_graph(options, instances);
  declare_id_set(options, instances);
  declare_ranks(options, instances);
  declare_inputs(options, instances);
  declare_initiators(options, instances);
  algorithm.declare_model(options);
  declare_channels(options, instances.channels);
  options.toggle("--unoriented", instances.unoriented,
                 "Also try rings whose processes disagree on left and right");
  options.choice<bool>("--schedule", in_rounds, {{"all", false}, {"rounds", true}},
                       "Every schedule (default, unless the algorithm has `tick`), or in rounds");
  declare_reduction(options, reduces);
  options.choice<Engine>("--engine", engine,
                         {{"auto", Engine::automatic},
                          {"explicit", Engine::explicit_search},
                          {"symbolic", Engine::symbolic}},
                         "State by state, or by decision diagrams (default: the quicker)");
  options.toggle("--verbose", is_verbose, "Also name the engine and the reductions that were used");
  algorithm.declare_cost(options);
  declare_depth(options, depth);
  options.toggle("--histogram", wants_histogram, "Count how many rings have each worst-case cost");
  options.parsed("--shard", "I/K", shard, parse_shard,
                 "Check only part I of K of the rings; `merge` joins the reports");
  trace.declare(options);
}

Conclusion conclusion_of(const Verification& result) {
  return {.violation = result.violation,
          .stopped_by = result.stopped_by,
          .error = result.error,
          .hint = result.needs_wide_ids ? "small ids are fine; if the algorithm may assume that no "
                                          "id is above M, give --max-id M"
                                        : ""};
}

Conclusion conclusion_of(const Question& question, const Verification& result) {
  Conclusion conclusion = conclusion_of(result);
  if (result.has_fault() && conclusion.hint.empty()) {
    conclusion.hint = hint_at_ranks(question, result.coverage.observed);
  }
  return conclusion;
}

Question question_on(const Instances& instances, const Setup& setup,
                     std::optional<bool> in_rounds) {
  return {instances,
          {.in_rounds = in_rounds.value_or(setup.is_synchronous()),
           .is_anonymous = setup.is_anonymous(),
           .task_treats_positions_alike = is_packaged_task(setup.task_name)}};
}

VerifyAnswer answer(const VerifyRequest& request, Limits& limits) {
  const std::vector<std::size_t> sizes = sizes_to_verify(request);
  request.algorithm.check_limit_at(sizes);
  VerifyAnswer answer{{request.algorithm.load(limits, {.repeats = Repeats::always})},
                      sizes.size() > 1,
                      request.is_verbose};
  const Setup& setup = answer.setup;
  Question question = question_on(request.instances, setup, request.in_rounds);
  question.resize(std::ranges::max(sizes));
  question.depth = request.depth;
  question.shard = request.shard.value_or(Shard());
  question.reduces = request.reduces.value_or(true);
  question.engine = request.engine;
  question.wants_histogram = request.wants_histogram;
  question.wants_costliest = request.trace.path.has_value();
  check_answerable(setup, question);
  const std::uint16_t early_timers =
      request.algorithm.named_faults.has(Fault::early) || !setup.has_timers()
          ? 0
          : early_timers_by_default;
  request.trace.record(answer, limits, [&](EventSink* sink, Json& closing) {
    verify_each(answer, question, sizes, early_timers, limits);
    const Verification& result = answer.sizes[answer.decisive].result;
    if (result.witness && sink != nullptr) {
      // The trace begins with the answer's setup, which must allow the witness's early timers.
      const Setup asked = std::exchange(answer.setup, result.setup_of_witness.value_or(setup));
      run_witness(setup, *result.witness, sink);
      answer.setup = asked;
      if (result.witness->script.loop) {
        closing["loop"] = *result.witness->script.loop;
      }
    }
    return conclusion_of(question, result);
  });
  if (request.shard) {
    answer.fingerprint = fingerprint_of(*setup.algorithm) +
                         (setup.task ? setup.task->definition().source_digest : "") +
                         (early_timers > 0 ? "+early" : "");
  }
  return answer;
}

}  // namespace ringbound
