#pragma once

#include <variant>

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "explorer/expect/expect.hpp"
#include "model/trials.hpp"

namespace ringbound {

struct ExpectRequest {
  static constexpr CommandInfo info{
      "expect", "Work out expected costs and probabilities, or sample them", "itai-rodeh -n 4"};
  void declare(Options& options);

  using Choice = std::optional<Schedule>;  // None stands for every schedule.

  AlgorithmOptions algorithm;
  std::vector<std::size_t> sizes;
  Instances instances;
  std::optional<Choice> schedule;
  std::optional<bool> reduces;
  std::optional<std::string> plot;
  TraceOptions trace;
  std::optional<std::uint64_t> trials;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
};

struct SolvedOdds {
  Question question;
  Expected expected;
};

struct SampledOdds {
  TrialOptions options;
  Trials trials;
};

struct ExpectAnswer : Answer {
  std::optional<std::string> plot = {};
  bool has_plotted = false;
  std::variant<SolvedOdds, SampledOdds> odds = {};
  Distribution distribution = {};  // Empty if there is none.
  // Of a range, as far as it went. The rest is then that of the first that fails, or else of the
  // first that is not settled, or else of the last.
  std::vector<ExpectAnswer> sizes = {};
};

ExpectAnswer answer(const ExpectRequest& request, Limits& limits);

}  // namespace ringbound
