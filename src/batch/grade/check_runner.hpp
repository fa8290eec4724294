// Sends the requests about one submission, and tells the file's faults from the machine's.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "batch/job.hpp"
#include "plugin/load_log.hpp"

namespace ringbound {

// The kind of a check that is inconclusive for want of a package, a compiler or room on the disk.
inline constexpr std::string_view machine_kind = "machine";

struct Check : JobOutcome {
  bool was_run = false;
  std::string summary = {};  // Of a message of several lines.
  std::size_t size = 0;      // The ring that fails or was not finished, if that is known.
  std::string text = {};     // What the terminal would have shown, unless it holds.
  // The JSON of the failing execution, and its page, if there is one.
  std::string counterexample = {};
  std::string viewer = {};
  bool is_viewer_cut = false;
  bool is_on_graph = false;
  bool is_cut_short = false;  // Since the file had failed another check.

  std::string_view noun() const { return is_on_graph ? "graph" : "ring"; }
  bool has_failed() const { return verdict == Verdict::violated || verdict == Verdict::error; }
};

// Each member throws Interruption if the limits stop it.
class CheckRunner {
 public:
  // `options` go into each request, and name the algorithm. `scratch` is the stem of the files that
  // it needs meanwhile.
  CheckRunner(Json options, std::string python, const std::string& scratch, const Limits& limits);
  CheckRunner(const CheckRunner&) = delete;
  CheckRunner& operator=(const CheckRunner&) = delete;
  ~CheckRunner();

  // The keys of the request go before the options. `seconds` are of CPU time.
  Json report_of(const Json& request, double seconds);
  // These three are about the last report.
  Check check_of(const Json& report);
  void show_execution(Check& check, const Json& report);
  double seconds_spent() const { return time_.spent; }
  // Only a step that fails has a line, so this asks again with the forbidden use as an error.
  void locate_forbidden_use(Check& check, Json request, double seconds);

  const LoadNotes& loading() const { return loading_; }
  // Whether the same files would give the same checks another day.
  bool is_lasting() const { return is_lasting_; }

 private:
  void blame_machine(Check& check, const std::string& preface);

  Json options_;
  std::string python_;
  std::string trace_;
  std::string page_;
  const Limits& limits_;
  LoadLog log_;
  LoadNotes loading_;
  JobTime time_;
  bool is_on_graph_ = false;  // Of the last request.
  bool is_lasting_ = true;
};

}  // namespace ringbound
