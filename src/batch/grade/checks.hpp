// Checks one submission: `verify` on small rings, `prove`, and `worst` on large ones.
#pragma once

#include <filesystem>
#include <map>

#include "batch/grade/assignment.hpp"
#include "batch/grade/submissions.hpp"
#include "batch/growth_rate.hpp"
#include "plugin/load_log.hpp"

namespace ringbound {

// The kind of a check that is inconclusive for want of a package, a compiler or room on the disk.
inline constexpr std::string_view machine_kind = "machine";

struct Check : JobOutcome {
  bool was_run = false;
  std::string summary = {};  // Of a message of several lines.
  std::size_t size = 0;      // The ring that fails or was not finished, if that is known.
  std::string viewer = {};   // The page of the failing execution, if there is one.
  bool is_viewer_cut = false;
  bool is_cut_short = false;  // Since the file had failed another check.

  bool has_failed() const { return verdict == Verdict::violated || verdict == Verdict::error; }
};

struct MostSent {
  std::uint64_t count;
  bool is_exact;  // Whether no execution sends more.
};

struct Findings {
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
Findings run_checks(const Submission& submission, const Assignment& assignment, const Json& options,
                    const std::filesystem::path& scratch, const Limits& limits);

}  // namespace ringbound
