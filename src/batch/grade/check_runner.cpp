#include "batch/grade/check_runner.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

#include "plugin/interpreted/python_program.hpp"
#include "plugin/load.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

constexpr std::size_t largest_ring_shown = 20'000;
constexpr std::uint64_t most_steps_listed = 1000;

std::string without_line_about(std::string text, const std::string& file) {
  if (const std::size_t place = text.rfind(file); place != std::string::npos) {
    text.erase(text.rfind('\n', place) + 1);
  }
  return text;
}

}  // namespace

CheckRunner::CheckRunner(Json options, std::string python, const std::string& scratch,
                         const Limits& limits)
    : options_(std::move(options)),
      python_(std::move(python)),
      trace_(scratch + ".trace"),
      page_(scratch + ".page"),
      limits_(limits) {}

CheckRunner::~CheckRunner() {
  std::remove(trace_.c_str());
  std::remove(page_.c_str());
}

Json CheckRunner::report_of(const Json& request, double seconds) {
  is_on_graph_ = request.contains("graph") || options_.contains("graph");
  std::remove(trace_.c_str());
  Json whole = options_;
  whole.update(request);
  if (whole["command"] != "sweep") {
    whole.update({{"trace", trace_}, {"trace_limit", "2M"}});
  }
  time_ = {seconds};
  Json report = job_report(std::move(whole), limits_, &time_,
                           {log_.setting(), fmt::format("{}={}", python_variable, python_)});
  limits_.throw_if_stopped();
  loading_ = log_.notes();
  return report;
}

Check CheckRunner::check_of(const Json& report) {
  Check check{outcome_of(report), true, report.value("/error/summary"_json_pointer, "")};
  if (check.verdict == Verdict::holds) {
    return check;
  }
  check.text = without_line_about(report.value("text", ""), trace_);
  const auto lacking = loading_.find(LoadNote::lacking);
  if (check.is(ErrorKind::file)) {
    blame_machine(check, "");
  } else if (check.verdict == Verdict::error && lacking != loading_.end()) {
    blame_machine(check, fmt::format("it needs {}: ", *lacking->second.begin()));
  }
  // The system may have killed the process, or other programs may have had its time. Only `prove`
  // has a budget of its own.
  const bool was_starved = check.is(Stop::time) && time_.spent <= time_.allowed &&
                           report.value("command", "") != "prove";
  is_lasting_ &= !check.is(ErrorKind::crash) && !check.is(Stop::signal) && !was_starved;
  if (check.is(Stop::time) && !report.contains("command")) {
    check.message = fmt::format("it had not finished after {:g} s (--check-time-limit)",
                                time_.allowed.value_or(0));
  }
  check.size = count_at(report, "/ring_size").value_or(count_at(report, "/n").value_or(0));
  check.is_on_graph = is_on_graph_;
  return check;
}

void CheckRunner::show_execution(Check& check, const Json& report) {
  std::error_code absent;
  if (!std::filesystem::exists(trace_, absent) || check.size > largest_ring_shown) {
    return;
  }
  const Json shown =
      job_report({{"command", "view"}, {"trace", trace_}, {"output", page_}}, limits_);
  const Json listed = job_report({{"command", "inspect"},
                                  {"trace", trace_},
                                  {"events", fmt::format("..{}", most_steps_listed - 1)}},
                                 limits_);
  limits_.throw_if_stopped();
  for (const Json& step : {shown, listed}) {
    if (const JobOutcome outcome = outcome_of(step); outcome.verdict != Verdict::holds) {
      check = {outcome};
      blame_machine(check, "the counterexample could not be written: ");
      return;
    }
  }
  check.viewer = read_file(page_, unlimited);
  check.is_viewer_cut = report.value("/trace/truncated"_json_pointer, false);
  check.size = count_at(shown, "/page/processes").value_or(check.size);
  Json counterexample = listed["ring"];
  if (listed.contains("graph")) {
    counterexample["graph"] = listed["graph"];
  }
  counterexample.update(report.value("counterexample", Json::object()));
  counterexample["truncated"] =
      check.is_viewer_cut || count_at(shown, "/page/events") > most_steps_listed;
  counterexample["steps"] = listed["events"];
  check.counterexample = dump(counterexample);
}

void CheckRunner::locate_forbidden_use(Check& check, Json request, double seconds) {
  if (check.is(ViolationKind::forbidden) && request["command"] != "sweep" &&
      language_of(options_["algorithm"].get<std::string>())) {
    request["locate_forbidden"] = true;
    const Json located = report_of(request, seconds);
    if (located.contains("/error/process"_json_pointer)) {
      check.sentence = outcome_of(located).told();
      check.text += check.sentence + '\n';
    }
  }
}

void CheckRunner::blame_machine(Check& check, const std::string& preface) {
  check = {{Verdict::inconclusive, std::string(machine_kind), preface + check.message},
           true,
           check.summary.empty() ? "" : preface + check.summary};
  is_lasting_ = false;
}

}  // namespace ringbound
