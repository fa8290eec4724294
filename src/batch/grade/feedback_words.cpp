#include "batch/grade/feedback_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/number_text.hpp"

namespace ringbound {
namespace {

std::string sizes_in_words(const std::vector<std::size_t>& sizes) {
  if (sizes.size() == 1) {
    return grouped(sizes.front());
  }
  if (sizes.back() - sizes.front() + 1 == sizes.size()) {
    return fmt::format("{} to {}", sizes.front(), sizes.back());
  }
  return fmt::format("{} and {}", fmt::join(sizes.begin(), sizes.end() - 1, ", "), sizes.back());
}

std::string limit_in_words(const Specification& rules) {
  return rules.message_formula ? rules.message_formula->text() : grouped(rules.max_messages);
}

std::string on_its_ring(const Check& check) {
  return check.size == 0 ? "" : fmt::format(" on a {} of {}", check.noun(), grouped(check.size));
}

CheckInWords in_words(const Check& check, std::string subject, std::string if_it_holds) {
  if (!check.was_run) {
    return {&check, std::move(subject), "not checked", ""};
  }
  if (check.verdict == Verdict::holds) {
    return {&check, std::move(subject), "passed", std::move(if_it_holds)};
  }
  if (check.has_failed()) {
    return {
        &check, std::move(subject), "failed",
        fmt::format("{} ({}){}.", check.verdict == Verdict::error ? "An error" : "A broken rule",
                    check.kind, on_its_ring(check))};
  }
  if (check.is_cut_short) {
    return {&check, std::move(subject), "not finished",
            fmt::format("It was cut short{}, since another check had failed.", on_its_ring(check))};
  }
  return {&check, std::move(subject), "not finished",
          fmt::format("The check stopped{}: {}.", on_its_ring(check), check.message)};
}

std::string rule_in_words(ViolationKind kind, const Setup& setup) {
  const Specification& rules = setup.rules;
  switch (kind) {
    case ViolationKind::two_leaders:
      return "There are never two leaders.";
    case ViolationKind::no_leader:
      return "Every execution that ends has a leader.";
    case ViolationKind::disagreement:
      return rules.asks_for_agreement()
                 ? "All that have not stopped decide the same value."
                 : "If any process follows the leader, all the others do too.";
    case ViolationKind::decision_changed:
      return "No process changes its decision.";
    case ViolationKind::livelock:
      return "Every execution ends.";
    case ViolationKind::too_many_messages:
      return rules.max_messages == unlimited
                 ? ""
                 : fmt::format("No execution sends more than {} messages.", limit_in_words(rules));
    case ViolationKind::wrong_winner:
      return rules.winner == Winner::any ? ""
                                         : fmt::format("The {} id wins.", name_of(rules.winner));
    case ViolationKind::invalid:
      return "Every decision is one that the inputs allow.";
    case ViolationKind::undecided:
      if (rules.asks_for_agreement()) {
        return "In the end, all that have not stopped have decided.";
      }
      return rules.everyone == Everyone::follows ? "In the end, all but the leader follow it."
             : rules.asks_of_everyone() ? "In the end, all but the leader know that they have lost."
                                        : "";
    case ViolationKind::invariant:
      return fmt::format("The invariant of the task {} is true after every step.", setup.task_name);
    case ViolationKind::at_end:
      return fmt::format("Every execution ends as the task {} requires.", setup.task_name);
    case ViolationKind::deadlock:
      return fmt::format("No deadlock arises, though a channel holds only {}.",
                         counted(setup.capacity, "message"));
    default:
      return "";
  }
}

}  // namespace

std::string_view headline_of(Verdict verdict) {
  constexpr std::array headlines{"Passed", "Failed", "Could not be run to the end", "Undecided"};
  return headlines.at(number(verdict));
}

std::string summary_of(const Findings& found) {
  const Check& check = found.decisive();
  if (check.verdict != Verdict::holds) {
    return std::string(meaning_of(check));
  }
  return found.proof.was_run && found.proof.verdict == Verdict::holds
             ? "No check found a mistake, and your algorithm is proved correct for every ring size."
             : "No check found a mistake.";
}

std::string_view meaning_of(const Check& check) {
  static const std::map<std::string_view, std::string_view> meanings{
      {"two-leaders", "Two processes both became the leader."},
      {"no-leader", "An execution ended, with no message left, and no process was the leader."},
      {"disagreement", "The processes did not all name the same leader, or decide the same value."},
      {"invalid", "A process decided a value that the inputs do not allow."},
      {"decision-changed", "A process made a decision, and later made another."},
      {"undecided",
       "An execution ended, and a process had not made the decision that is asked for."},
      {"livelock", "An execution never ends: the same steps can come again for ever."},
      {"property", "A condition that your own code requires turned out to be false."},
      {"too-many-messages", "An execution sends more messages than are allowed."},
      {"wrong-winner", "The leader is not the process that should win."},
      {"forbidden", "Your algorithm uses something that the rules forbid."},
      {"invariant", "After one step, a condition that must always be true was false."},
      {"at-end", "An execution ended with another result than the task requires."},
      {"deadlock", "Processes wait for ever, because the channels that they send on are full."},
      {"usage", "This file could not be checked in the way that was asked for."},
      {"file", "There was no algorithm that could be read."},
      {"compile", "Your file could not be loaded, so nothing was checked."},
      {"exception", "Your code raised an exception."},
      {"crash", "Your code crashed, or ended the program."},
      {"handler-limit",
       "One step of your code ran too long, or sent or printed too much. Look for an endless "
       "loop."},
      {"nondeterministic",
       "A step depends on something other than the process's own fields and its message, such as "
       "a global variable or a clock."},
      {"task", "The task could not judge an execution. It may read a field that your file lacks."},
      {machine_kind,
       "Your file has not been graded, since this computer lacks something that the checks need. "
       "That may be no mistake of yours."},
      {"time", "No mistake was found, but a check did not finish in its time."},
      {"memory", "No mistake was found, but a check ran out of memory."},
      {"growth",
       "No mistake was found, but a field or a channel seems to grow without end, so not every "
       "execution could be tried."},
      {"budget", "An execution had still not ended after a very large number of steps."}};
  const auto found = meanings.find(check.kind);
  return found != meanings.end() ? found->second : "A check could not be finished.";
}

std::vector<CheckInWords> checks_in_words(const GradingPlan& plan, const Findings& found) {
  std::vector<CheckInWords> rows;
  rows.push_back(in_words(
      found.small_rings,
      fmt::format("Every execution on {}s of {}", plan.noun(), sizes_in_words(plan.verified_sizes)),
      fmt::format("Every schedule was tried. At the largest size that covers {}.", found.covers)));
  rows.push_back(
      in_words(found.proof, "A proof of correctness for every ring size",
               found.proved_bound.empty()
                   ? "The proof covers every ring and every schedule."
                   : fmt::format("The proof also shows that at most {} messages are sent.",
                                 found.proved_bound)));
  if (found.proof.verdict == Verdict::inconclusive && found.proof.kind != machine_kind) {
    rows.back().result = "not proved";
    rows.back().detail =
        "Neither a proof nor a counterexample was found. Many correct algorithms are beyond the "
        "methods of proof, so this does not count against you.";
  }
  if (plan.instances.graphs) {
    rows.pop_back();  // Those methods are about rings.
  }
  rows.push_back(in_words(
      found.large_rings,
      fmt::format("Costly executions on {}s of {}", plan.noun(),
                  sizes_in_words(plan.searched_sizes)),
      fmt::format("A search tried the {}s and schedules that tend to cost most.", plan.noun())));
  if (plan.limits_messages()) {
    rows.push_back(in_words(found.message_limit,
                            fmt::format("At most {} messages", limit_in_words(plan.setup.rules)),
                            "No execution that was tried sends more."));
    if (const Check& limit = found.message_limit; limit.has_failed()) {
      const std::optional<std::uint64_t> allowed = plan.allowed_at(limit.size);
      rows.back().detail =
          fmt::format("An execution{} sends more than {} allowed.", on_its_ring(limit),
                      allowed ? "the " + grouped(*allowed) : "is");
    }
  }
  return rows;
}

std::vector<CheckInWords> checks_in_words(const Assignment& assignment, const Findings& found) {
  std::vector<CheckInWords> rows;
  for (std::size_t index = 0; index < assignment.checks.size(); ++index) {
    const AssignedCheck& assigned = assignment.checks[index];
    const Check& check = found.assigned[index];
    CheckInWords& row = rows.emplace_back(in_words(check, assigned.name, ""));
    row.detail = fmt::format(
        "{}. {}{}", points_text(assigned.earned_by(check.verdict), assigned.points), row.detail,
        check.verdict == Verdict::inconclusive ? " It is marked for your instructor to look at."
                                               : "");
  }
  return rows;
}

std::vector<std::string> rules_in_words(const GradingPlan& plan) {
  const Setup& setup = plan.setup;
  std::vector<std::string> rules;
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    rules.push_back(setup.rules.checks(kind) ? rule_in_words(kind, setup) : "");
  }
  for (const auto& [feature, deed] :
       {std::pair{Feature::value, "uses an id as a number; it may only compare ids"},
        {Feature::size, "reads the size of the ring"},
        {Feature::coin, "draws a coin"},
        {Feature::left, "sends to the left"},
        {Feature::id, "reads its id"}}) {
    rules.push_back(setup.rules.forbidden.has(feature) ? fmt::format("No process {}.", deed) : "");
  }
  for (const Fault fault : enumerators<Fault>()) {
    if (setup.faults.allows(fault)) {
      rules.push_back(fmt::format("An execution may have {} of the kind '{}'.",
                                  counted(setup.faults.of_each_kind[fault], "fault"),
                                  name_of(fault)));
    }
  }
  rules.emplace_back(plan.channels == Channels::fifo ? "" : "Messages may overtake each other.");
  rules.emplace_back(plan.instances.has_ranks ? "The ids are 0 to n - 1, in ring order." : "");
  rules.emplace_back(
      plan.instances.chooses_initiators()
          ? "Only some processes start by themselves, and the others when a message reaches them."
          : "");
  rules.emplace_back(plan.unoriented ? "Processes may disagree on left and right." : "");
  std::erase(rules, "");
  return rules;
}

}  // namespace ringbound
