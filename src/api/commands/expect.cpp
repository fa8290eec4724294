#include "api/commands/expect.hpp"

#include <fmt/format.h>

#include "api/commands/verify.hpp"
#include "api/options/parse.hpp"
#include "api/options/plot_option.hpp"
#include "drawing/bar_plot.hpp"
#include "support/number_text.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

void check_method(const ExpectRequest& request) {
  const auto& [trials, schedule] = std::tie(request.trials, request.schedule);
  const bool is_one_schedule =
      schedule && *schedule && *schedule != std::optional(Schedule::rounds);
  refuse_if(!trials && request.seed, "--seed is for sampling; add --trials T");
  refuse_if(!trials && request.budget, "--budget is for sampling; add --trials T");
  refuse_if(!trials && is_one_schedule,
            "--schedule oldest and random are for sampling; add --trials T");
  refuse_if(trials && schedule && !*schedule,
            "--schedule all needs an exact answer; drop --trials, or take oldest or random");
  refuse_if(trials && request.reduces, "--reduction is for an exact answer; drop it or --trials");
  const std::size_t largest = request.instances.ids.empty() ? Question::largest_for_all_rings
                                                            : Question::largest_for_one_ring;
  refuse_if(!trials && with_size(request.instances).size > largest,
            fmt::format("an exact answer takes up to {} processes; sample a larger ring with "
                        "--trials T",
                        largest));
}

Conclusion solve_odds(const ExpectRequest& request, const Instances& instances,
                      ExpectAnswer& answer, Limits& limits, EventSink* sink) {
  const Setup& setup = answer.setup;
  auto& [question, expected] = answer.odds.emplace<SolvedOdds>();
  question =
      question_on(instances, setup,
                  request.schedule ? std::optional(request.schedule->has_value()) : std::nullopt);
  question.reduces = request.reduces.value_or(true);
  expected = expect(setup, question, {.needs_distribution = request.plot.has_value()}, limits);
  if (expected.odds) {
    refuse_if(
        request.plot && !expected.odds->grows && !expected.fault && !expected.odds->distribution,
        "--plot needs one distribution, but here it depends on the schedule; add --trials T to "
        "sample one");
    answer.distribution = expected.odds->distribution.value_or(Distribution());
    if (expected.odds->cost) {
      check_cost_is_counted(setup);
    }
  }
  Conclusion conclusion = expected.fault ? conclusion_of(*expected.fault) : Conclusion();
  conclusion.stopped_by = expected.stopped_by;
  if (sink != nullptr && expected.fault && expected.fault->witness) {
    run_witness(setup, *expected.fault->witness, sink);
  }
  return conclusion;
}

Conclusion sample_odds(const ExpectRequest& request, const Instances& instances,
                       ExpectAnswer& answer, Limits& limits, EventSink* sink) {
  const Setup& setup = answer.setup;
  auto& [options, trials] = answer.odds.emplace<SampledOdds>();
  // Oldest first, no message would ever overtake another.
  const Schedule schedule = chosen_schedule(setup, request.schedule.value_or(std::nullopt),
                                            instances.channels != Channels::fifo);
  options = {instances, request.trials.value_or(1), request.seed.value_or(default_seed), schedule,
             request.budget};
  trials = run_trials(setup, options, limits);
  if (trials.done > 0) {
    check_cost_is_counted(setup);
  }
  for (const auto& [cost, count] : trials.costs) {
    if (cost != unlimited) {
      answer.distribution[cost] = static_cast<double>(count) / static_cast<double>(trials.done);
    }
  }
  if (sink != nullptr && trials.violation && !limits.stopped()) {
    run_trial(setup, options, trials.failing_seed, limits, sink);
  }
  Conclusion conclusion{trials.violation, trials.stopped_by};
  if (!instances.depends_on_seed(setup) && schedule != Schedule::random) {
    check_seed_drew_coins(request.seed, conclusion.verdict(), trials.observed);
  }
  return conclusion;
}

ExpectRequest on_size(ExpectRequest request, std::size_t size) {
  request.sizes = {size};
  request.instances.size = size;
  return request;
}

// A table goes on past a size that may break a rule, since the chance of that is one of its
// columns.
ExpectAnswer answer_each_size(ExpectRequest request, Limits& limits) {
  const Instances& given = request.instances;
  refuse_if(!given.ids.empty() || !given.id_set.empty() || !given.inputs.empty(),
            "a range of sizes does not go with --ids, --id-set or --inputs");
  refuse_if(request.plot.has_value(), "--plot draws one size, so it does not go with a range");
  const std::vector<std::size_t> sizes = std::move(request.sizes);
  request.algorithm.check_limit_at(sizes);
  for (const std::size_t size : sizes) {
    check_method(on_size(request, size));
  }
  std::vector<ExpectAnswer> answers;
  for (const std::size_t size : sizes) {
    try {
      answers.push_back(answer(on_size(request, size), limits));
    } catch (const Interruption&) {
      if (answers.empty()) {
        throw;
      }
      answers.push_back({{answers.back().setup,
                          {.stopped_by = limits.stopped() ? limits.reason() : Stop::time}}});
      answers.back().odds = SolvedOdds{question_on(with_size(on_size(request, size).instances),
                                                   answers.back().setup, std::nullopt)};
    }
    const Conclusion& conclusion = answers.back().conclusion;
    if (conclusion.violation) {
      request.trace = {};
    }
    if (conclusion.error || limits.stopped()) {
      break;
    }
  }
  const auto weight = [](const ExpectAnswer& each) {
    const Verdict verdict = each.conclusion.verdict();
    return verdict == Verdict::holds ? 0 : verdict == Verdict::inconclusive ? 1 : 2;
  };
  const ExpectAnswer& heaviest = *std::ranges::max_element(answers, {}, weight);
  ExpectAnswer whole = weight(heaviest) == 0 ? answers.back() : heaviest;
  whole.sizes = std::move(answers);
  return whole;
}

}  // namespace

void ExpectRequest::declare(Options& options) {
  algorithm.declare(options);
  options.option(
      "-n", "N|A..B",
      [this](const std::string& text) {
        constexpr std::size_t most_sizes = 10'000;
        sizes = parse_sizes(text, Stride::every, largest_ring);
        refuse_if(sizes.size() > most_sizes, "that is more than 10,000 sizes");
        instances.size = sizes.size() == 1 ? sizes[0] : 0;
      },
      "The number of processes, or each of these numbers", Options::Shape::list);
  declare_ids(options, instances, RepeatedIds::refused);
  declare_graph(options, instances);
  declare_id_set(options, instances);
  declare_ranks(options, instances);
  declare_inputs(options, instances);
  declare_initiators(options, instances);
  algorithm.declare_model(options);
  algorithm.declare_cost(options);
  declare_channels(options, instances.channels);
  options.toggle("--unoriented", instances.unoriented,
                 "Each process swaps left and right with chance 1/2");
  options.choice<Choice>(
      "--schedule", schedule,
      {{"all", Choice()},
       {"rounds", Schedule::rounds},
       {"oldest", Schedule::oldest},
       {"random", Schedule::random}},
      "Default: all, or oldest with --trials; rounds if the algorithm has `tick`");
  declare_reduction(options, reduces);
  declare_plot(options, plot, "Draw the cost's distribution");
  trace.declare(options);
  options.group("Sampling");
  const auto parse_trials = [](const std::string& text) {
    refuse_if(text == "0", "give at least 1, or leave it out for an exact answer");
    return parse_integer(text, 1, largest_id);
  };
  options.parsed("--trials", "T", trials, parse_trials,
                 "Sample this many rings and coins, in place of an exact answer");
  declare_seed(options, seed);
  declare_budget(options, budget);
}

ExpectAnswer answer(const ExpectRequest& request, Limits& limits) {
  if (request.sizes.size() > 1) {
    return answer_each_size(request, limits);
  }
  check_method(request);
  const Instances instances = with_size_within(request.instances, limits);
  std::optional<PlotFile> plot;
  if (request.plot) {
    plot.emplace(*request.plot);
  }
  const PluginOptions plugin{.repeats = request.trials ? Repeats::sampled : Repeats::always,
                             .is_for_search = true};
  ExpectAnswer answer{{request.algorithm.load(limits, plugin).on_ring_of(instances.size)},
                      request.plot};
  request.trace.record(answer, limits, [&](EventSink* sink, Json& /*closing*/) {
    return (request.trials ? sample_odds : solve_odds)(request, instances, answer, limits, sink);
  });
  answer.has_plotted = plot && !answer.distribution.empty() && limits.reason() != Stop::signal;
  if (plot && answer.has_plotted) {
    Drawing drawing = bar_plot(answer.distribution, printable(answer.setup.cost.name()));
    drawing.add_title(fmt::format("{}, n = {}{}", printable(answer.setup.name),
                                  grouped(instances.size), request.trials ? ", sampled" : ""));
    plot->save(drawing);
  }
  return answer;
}

}  // namespace ringbound
