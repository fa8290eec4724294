// Checks one submission: as an assignment says, or else by `verify` on small rings, `prove`, and
// `worst` on large ones.
#pragma once

#include <filesystem>
#include <map>

#include "batch/grade/check_runner.hpp"
#include "batch/grade/plan.hpp"
#include "batch/grade/submissions.hpp"
#include "batch/growth_rate.hpp"

namespace ringbound {

struct MostSent {
  std::uint64_t count;
  bool is_exact;  // Whether no execution sends more.
};

struct Findings {
  std::vector<Check> assigned;  // One for each check of an assignment.
  Check small_rings;
  Check proof;
  Check large_rings;
  Check message_limit;  // Once that is passed, the other checks go on without it.
  std::string covers;   // What `verify` has covered on the largest ring, in its own words.
  std::string proved_bound;
  std::map<std::size_t, MostSent> most_sent;  // By size.
  LoadNotes loading;
  bool is_lasting = true;  // Whether the same files would give the same findings another day.

  // The check that gives the file its verdict.
  const Check& decisive() const;
  std::optional<GrowthRate> growth() const;
};

// `options` go into each request. `scratch` is the stem of the files that it needs meanwhile.
// Throws Interruption if stopped.
Findings run_checks(const Submission& submission, const GradingPlan& plan, const Json& options,
                    const std::filesystem::path& scratch, const Limits& limits);

}  // namespace ringbound
