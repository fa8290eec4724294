#include "batch/grade/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "plugin/load.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

// Once a file has failed, further checks only add to its page, and share this much time.
constexpr double seconds_after_failure = 3;
constexpr double most_slowing_by_load = 8;
constexpr std::size_t largest_ring_shown = 20'000;

class Checker {
 public:
  Checker(Json options, const Assignment& assignment, const std::string& scratch,
          const Limits& limits)
      : options_(std::move(options)),
        assignment_(assignment),
        trace_(scratch + ".trace"),
        page_(scratch + ".page"),
        limits_(limits) {}
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  ~Checker() {
    std::remove(trace_.c_str());
    std::remove(page_.c_str());
  }

  Findings run() {
    verify();
    Check& first = found_.small_rings;
    const bool is_refused = first.is(ErrorKind::usage);
    if ((first.verdict == Verdict::error && !is_refused) || first.is(Stop::memory) ||
        first.kind == machine_kind) {
      return std::move(found_);
    }
    if (!first.has_failed() && can_be_proved()) {
      prove();
    }
    for (const std::size_t size : assignment_.searched_sizes) {
      if (found_.large_rings.verdict == Verdict::holds) {
        search(size);
      }
    }
    // What only `verify` refuses, such as a coin of a million sides, is no fault of the file.
    if (is_refused && !found_.large_rings.is(ErrorKind::usage)) {
      first.verdict = Verdict::inconclusive;
      first.kind = name_of(Stop::engine);
    }
    found_.message_limit.was_run |= assignment_.limits_messages() &&
                                    first.verdict == Verdict::holds &&
                                    found_.large_rings.verdict == Verdict::holds;
    return std::move(found_);
  }

 private:
  void verify() {
    const Json report = judge(found_.small_rings, {{"command", "verify"},
                                                   {"n", assignment_.verified_sizes},
                                                   {"unoriented", assignment_.unoriented}});
    found_.covers = report.value("covers", "");
    for (const Json& row : report.value("sizes", Json::array({report}))) {
      const std::optional<std::uint64_t> most = count_at(row, "/messages/max");
      if (most && row["verdict"] == name_of(Verdict::holds)) {
        found_.most_sent[row["n"]] = {*most, true};
      }
    }
  }

  // It is asked about no limit on messages: most formulas allow a ring of one none at all.
  void prove() {
    const auto attempt = [&](double seconds) {
      return report_of({{"command", "prove"}, {"search_time", seconds}}, false,
                       seconds + assignment_.check_seconds);
    };
    const auto began = std::chrono::steady_clock::now();
    Json report = attempt(assignment_.proof_seconds);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
    // `prove` goes by the clock. If other programs have had most of that time, it gets more.
    if (report.contains("stopped_by") && elapsed.count() > assignment_.proof_seconds / 2 &&
        time_.spent < elapsed.count() / 2) {
      report = attempt(assignment_.proof_seconds * elapsed.count() /
                       std::max(time_.spent, elapsed.count() / most_slowing_by_load));
    }
    if (!outcome_of(report).is(ErrorKind::usage)) {
      record(found_.proof, report);
      locate_forbidden_use(found_.proof, {{"command", "prove"}});
      found_.proved_bound = report.contains("/bound/formula"_json_pointer)
                                ? report["bound"]["formula"].get<std::string>()
                                : "";
    }
  }

  void search(std::size_t size) {
    // About the same work at each size. Without these, a cost that needs a race would go unseen.
    const std::size_t iterations = std::min<std::size_t>(1024, (1 << 20) / size / size);
    Json request{{"command", "worst"}, {"iterations", iterations}, {"n", size}};
    request.update(assignment_.search_options);
    size_ = size;
    const Json report = judge(found_.large_rings, request);
    if (found_.large_rings.verdict == Verdict::holds) {
      found_.most_sent.try_emplace(size, MostSent{report.at("sent"), false});
    }
  }

  Json judge(Check& check, const Json& request) {
    const bool has_failed = found_.decisive().has_failed();
    const double seconds =
        has_failed ? std::min(seconds_left_, assignment_.check_seconds) : assignment_.check_seconds;
    Json report = report_of(request, !found_.message_limit.was_run, seconds);
    if (outcome_of(report).is(ViolationKind::too_many_messages) && !found_.message_limit.was_run) {
      record(found_.message_limit, report);
      return judge(check, request);
    }
    record(check, report);
    seconds_left_ -= has_failed ? time_.spent : 0;
    check.is_cut_short = has_failed && check.is(Stop::time);
    locate_forbidden_use(check, request);
    return report;
  }

  void record(Check& check, const Json& report) {
    check = {outcome_of(report), true, report.value("/error/summary"_json_pointer, "")};
    const std::set<std::string>& lacking = found_.loading[LoadNote::lacking];
    if (check.is(ErrorKind::file)) {
      blame_machine(check, "");
    } else if (check.verdict == Verdict::error && !lacking.empty()) {
      blame_machine(check, fmt::format("it needs {}: ", *lacking.begin()));
    }
    // The system may have killed the process, or other programs may have had its time.
    found_.is_lasting &=
        !check.is(ErrorKind::crash) && !check.is(Stop::signal) &&
        (&check == &found_.proof || !check.is(Stop::time) || time_.spent > time_.allowed);
    if (check.is(Stop::time)) {
      check.message = fmt::format("it had not finished after {:g} s (--check-time-limit)",
                                  time_.allowed.value_or(0));
    }
    if (check.verdict != Verdict::holds) {
      check.size = count_at(report, "/ring_size").value_or(count_at(report, "/n").value_or(size_));
    }
    const bool is_excess = &check == &found_.message_limit;
    if (check.has_failed() && (is_excess || !has_viewer_)) {
      check.is_viewer_cut = report.value("/trace/truncated"_json_pointer, false);
      show_execution(check);
      has_viewer_ |= !is_excess && !check.viewer.empty();
    }
  }

  // Only a step that fails has a line, so the check is made again with that use as an error.
  void locate_forbidden_use(Check& check, Json request) {
    if (check.is(ViolationKind::forbidden) &&
        language_of(options_["algorithm"].get<std::string>())) {
      request["locate_forbidden"] = true;
      const Json located = report_of(std::move(request), false, assignment_.check_seconds);
      if (located.contains("/error/process"_json_pointer)) {
        check.sentence = outcome_of(located).told();
      }
    }
  }

  void blame_machine(Check& check, const std::string& preface) {
    check = {{Verdict::inconclusive, std::string(machine_kind), preface + check.message},
             true,
             check.summary.empty() ? "" : preface + check.summary};
    found_.is_lasting = false;
  }

  void show_execution(Check& check) {
    std::error_code absent;
    if (!std::filesystem::exists(trace_, absent) || check.size > largest_ring_shown) {
      return;
    }
    const Json shown =
        job_report({{"command", "view"}, {"trace", trace_}, {"output", page_}}, limits_);
    limits_.throw_if_stopped();
    if (outcome_of(shown).verdict == Verdict::holds) {
      check.viewer = read_file(page_, unlimited);
      check.size = count_at(shown, "/page/processes").value_or(check.size);
    } else {
      check = {outcome_of(shown)};
      blame_machine(check, "the counterexample could not be written: ");
    }
  }

  Json report_of(Json request, bool limits_messages, double seconds) {
    std::remove(trace_.c_str());
    request.update(options_);
    request.update({{"trace", trace_}, {"trace_limit", "2M"}});
    if (!limits_messages) {
      // With no other rule to check, it keeps a limit that nothing reaches.
      const bool has_others = !other_rules().empty();
      request["max_messages"] = has_others ? Json() : Json(largest_id);
      if (has_others && request.contains("only")) {
        request["only"] = other_rules();
      }
    }
    time_ = {seconds};
    Json report = job_report(std::move(request), limits_, &time_, {log_.setting()});
    limits_.throw_if_stopped();
    found_.loading = log_.notes();
    return report;
  }

  std::vector<std::string_view> other_rules() const {
    std::vector<std::string_view> names;
    for (const ViolationKind kind : enumerators<ViolationKind>()) {
      if (kind != ViolationKind::too_many_messages && assignment_.setup.rules.checks(kind)) {
        names.push_back(name_of(kind));
      }
    }
    return names;
  }

  bool can_be_proved() const {
    const Setup& setup = assignment_.setup;
    return setup.task_name.empty() && setup.faults.empty() && setup.capacity == unlimited &&
           !assignment_.unoriented && !other_rules().empty();
  }

  Json options_;
  const Assignment& assignment_;
  std::string trace_;
  std::string page_;
  const Limits& limits_;
  LoadLog log_;
  Findings found_;
  double seconds_left_ = seconds_after_failure;
  JobTime time_;             // Of the last request.
  std::size_t size_ = 0;     // Of the last search.
  bool has_viewer_ = false;  // For another rule than the limit on messages.
};

}  // namespace

const Check& Findings::decisive() const {
  const Check* chosen = &small_rings;
  for (const Check* check : {&proof, &large_rings, &message_limit}) {
    const bool is_excused = check == &proof && !proof.has_failed() && proof.kind != machine_kind;
    chosen = !is_excused && check->outweighs(*chosen) ? check : chosen;
  }
  return *chosen;
}

std::optional<GrowthRate> Findings::growth() const {
  std::vector<SizedCost> all;
  std::vector<SizedCost> large;
  for (const auto& [size, sent] : most_sent) {
    all.push_back({static_cast<double>(size), static_cast<double>(sent.count)});
    large.insert(large.end(), sent.is_exact ? 0 : 1, all.back());
  }
  // Small rings say little of the growth, so they only stand in for a third size.
  return fit_growth_rate(large.size() == 2 ? all : large);
}

Findings run_checks(const Submission& submission, const Assignment& assignment, const Json& options,
                    const std::filesystem::path& scratch, const Limits& limits) {
  if (submission.fault) {
    return {.small_rings = {outcome_of(*submission.fault), true}};
  }
  Json request = options;
  request["algorithm"] = submission.file;
  return Checker(std::move(request), assignment, scratch, limits).run();
}

}  // namespace ringbound
