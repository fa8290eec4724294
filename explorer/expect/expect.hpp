#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "explorer/expect/odds.hpp"
#include "explorer/verify/verify.hpp"

namespace ringbound {

struct ExpectOptions {
  bool wants_fractions = true;
  bool needs_distribution = false;
};

struct Expected {
  // Over all the rings: the largest failure, the range of the costs, and the distribution on a ring
  // that is drawn at random. There are none if the search was stopped or a handler fails.
  std::optional<Odds> odds;
  Quantity mean;  // Of each ring's most, if the odds have a cost.
  Features observed;
  std::vector<std::string_view> reductions;
  std::vector<IdList> id_sets;  // Those tried, if the algorithm reads values.
  // Has the counterexample, or the failure of a handler.
  std::optional<Verification> fault;
  Stop stopped_by = Stop::none;
};

// Expected costs and probabilities under every scheduler that sees the coins which have fallen, but
// not those to come. The question must be of whole executions on oriented rings, in one shard.
Expected expect(const Setup& setup, const Question& question, const ExpectOptions& options,
                Limits& limits);

}  // namespace ringbound
