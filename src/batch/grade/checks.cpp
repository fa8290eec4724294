#include "batch/grade/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ringbound {
namespace {

// Once a file has failed, further checks only add to its page, and share this much time.
constexpr double seconds_after_failure = 3;

class UsualChecks {
 public:
  UsualChecks(const GradingPlan& plan, CheckRunner& runner) : plan_(plan), runner_(runner) {}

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
    for (const std::size_t size : plan_.searched_sizes) {
      if (found_.large_rings.verdict == Verdict::holds) {
        search(size);
      }
    }
    // What only `verify` refuses, such as a coin of a million sides, is no fault of the file.
    if (is_refused && !found_.large_rings.is(ErrorKind::usage)) {
      first.verdict = Verdict::inconclusive;
      first.kind = name_of(Stop::engine);
    }
    found_.message_limit.was_run |= plan_.limits_messages() && first.verdict == Verdict::holds &&
                                    found_.large_rings.verdict == Verdict::holds;
    return std::move(found_);
  }

 private:
  void verify() {
    const Json report = judge(
        found_.small_rings,
        {{"command", "verify"}, {"n", plan_.verified_sizes}, {"unoriented", plan_.unoriented}});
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
    const Json request =
        without_limit({{"command", "prove"}, {"search_time", plan_.proof_seconds}});
    const Json report = runner_.report_of(request, plan_.proof_seconds + plan_.check_seconds);
    if (!outcome_of(report).is(ErrorKind::usage)) {
      record(found_.proof, report);
      runner_.locate_forbidden_use(found_.proof, request, plan_.check_seconds);
      found_.proved_bound = report.contains("/bound/formula"_json_pointer)
                                ? report["bound"]["formula"].get<std::string>()
                                : "";
    }
  }

  void search(std::size_t size) {
    Json request{{"command", "worst"},
                 {"iterations", graded_iterations(plan_.instances, size)},
                 {"n", size}};
    request.update(plan_.search_options);
    size_ = size;
    const Json report = judge(found_.large_rings, request);
    if (found_.large_rings.verdict == Verdict::holds) {
      found_.most_sent.try_emplace(size, MostSent{report.at("sent"), false});
    }
  }

  Json judge(Check& check, const Json& request) {
    const bool has_failed = found_.decisive().has_failed();
    const double seconds =
        has_failed ? std::min(seconds_left_, plan_.check_seconds) : plan_.check_seconds;
    Json report =
        runner_.report_of(found_.message_limit.was_run ? without_limit(request) : request, seconds);
    if (outcome_of(report).is(ViolationKind::too_many_messages) && !found_.message_limit.was_run) {
      record(found_.message_limit, report);
      return judge(check, request);
    }
    record(check, report);
    seconds_left_ -= has_failed ? runner_.seconds_spent() : 0;
    check.is_cut_short = has_failed && check.is(Stop::time);
    runner_.locate_forbidden_use(check, without_limit(request), plan_.check_seconds);
    return report;
  }

  void record(Check& check, const Json& report) {
    check = runner_.check_of(report);
    if (check.verdict != Verdict::holds && check.size == 0) {
      check.size = size_;
    }
    const bool is_excess = &check == &found_.message_limit;
    if (check.has_failed() && (is_excess || !has_viewer_)) {
      runner_.show_execution(check, report);
      has_viewer_ |= !is_excess && !check.viewer.empty();
    }
  }

  // With no other rule to check, it keeps a limit that nothing reaches.
  Json without_limit(Json request) const {
    const bool has_others = !other_rules().empty();
    request["max_messages"] = has_others ? Json() : Json(largest_id);
    if (has_others && plan_.options.contains("only")) {
      request["only"] = other_rules();
    }
    return request;
  }

  std::vector<std::string_view> other_rules() const {
    std::vector<std::string_view> names;
    for (const ViolationKind kind : enumerators<ViolationKind>()) {
      if (kind != ViolationKind::too_many_messages && plan_.setup.rules.checks(kind)) {
        names.push_back(name_of(kind));
      }
    }
    return names;
  }

  bool can_be_proved() const {
    const Setup& setup = plan_.setup;
    return setup.task_name.empty() && setup.faults.empty() && setup.capacity == unlimited &&
           !plan_.unoriented && !plan_.instances.graphs && !other_rules().empty();
  }

  const GradingPlan& plan_;
  CheckRunner& runner_;
  Findings found_;
  double seconds_left_ = seconds_after_failure;
  std::size_t size_ = 0;     // Of the last search.
  bool has_viewer_ = false;  // For another rule than the limit on messages.
};

std::vector<Check> run_assigned(const Assignment& assignment, double usual_seconds,
                                CheckRunner& runner) {
  std::vector<Check> checks;
  for (const AssignedCheck& assigned : assignment.checks) {
    const double seconds = assigned.seconds.value_or(usual_seconds);
    const Json report = runner.report_of(assigned.request, seconds);
    Check& check = checks.emplace_back(runner.check_of(report));
    if (check.has_failed()) {
      runner.show_execution(check, report);
      runner.locate_forbidden_use(check, assigned.request, seconds);
    }
    const bool has_loaded = runner.loading().contains(LoadNote::loaded);
    if (!has_loaded && (check.is(ErrorKind::compile) || check.kind == machine_kind)) {
      checks.resize(assignment.checks.size(), Check(check));
      break;
    }
  }
  return checks;
}

}  // namespace

const Check& Findings::decisive() const {
  if (!assigned.empty()) {
    return *std::ranges::min_element(assigned, &JobOutcome::outweighs);
  }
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

Findings run_checks(const Submission& submission, const GradingPlan& plan, const Json& options,
                    const std::filesystem::path& scratch, const Limits& limits) {
  if (submission.fault) {
    const Check check{outcome_of(*submission.fault), true};
    return plan.assignment
               ? Findings{.assigned = std::vector(plan.assignment->checks.size(), check)}
               : Findings{.small_rings = check};
  }
  Json request = options;
  request["algorithm"] = submission.file;
  CheckRunner runner(std::move(request), plan.python, scratch, limits);
  Findings found = plan.assignment
                       ? Findings{run_assigned(*plan.assignment, plan.check_seconds, runner)}
                       : UsualChecks(plan, runner).run();
  found.loading = runner.loading();
  found.is_lasting = runner.is_lasting();
  return found;
}

}  // namespace ringbound
