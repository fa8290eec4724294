// Answers requests, each in a process of its own, so that an algorithm that wrecks
// or fills the memory takes no other with it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/verdict.hpp"
#include "trace/json.hpp"

namespace ringbound {

struct JobOutcome {
  Verdict verdict = Verdict::holds;
  std::string kind = {};  // Of the violation, the error or the stop.
  std::string message = {};
  std::string sentence = {};  // The same as a person is told it, if that differs.

  const std::string& told() const { return sentence.empty() ? message : sentence; }
  template <NamedEnum Kind>
  bool is(Kind named) const {
    return kind == name_of(named);
  }
  // `violated` goes before `error`, that before `inconclusive`, and that before `holds`.
  bool outweighs(const JobOutcome& other) const {
    return verdict != Verdict::holds &&
           (other.verdict == Verdict::holds || verdict < other.verdict);
  }
};

// In seconds of CPU time, of a job with all that it starts. A busy machine does not use that up.
struct JobTime {
  std::optional<double> allowed = {};
  double spent = 0;
};

// The report of `ringbound request --text`, or one that says why it has none. `settings` are
// NAME=VALUE, for its environment.
Json job_report(Json request, const Limits& limits, JobTime* time = nullptr,
                std::vector<std::string> settings = {});
Json stopped_job_report(Stop reason);
// What a job is in the browser. web/engine/ defines it.
Json report_in_this_process(const Json& request, const Limits& limits);

JobOutcome outcome_of(const Json& report);
JobOutcome outcome_of(const Error& error);
JobOutcome outcome_of(Stop reason);
std::optional<std::uint64_t> count_at(const Json& report, const char* pointer);

// Calls `work` with each index below `count`, on as many threads as the limits allow. It also gets
// `options`, with the keys of a request that give it its share of those limits.
void run_side_by_side(std::size_t count, Json options, const Limits& limits,
                      const std::function<void(std::size_t, const Json& options)>& work);

}  // namespace ringbound
