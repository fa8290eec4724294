#include "adversary/pasting/pasting_argument.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/pasting_bound.hpp"
#include "model/phrases.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

std::string messages_text(std::uint64_t count) {
  return counted(count, "message");
}

class PastingArgument {
 public:
  PastingArgument(const PasteTree& tree, const Attack& attack)
      : tree_(tree), attack_(attack), outcome_(attack.outcome), size_(attack.ids.size()) {}

  // The induction, told for its first paste and for its last.
  Argument whole_construction(bool is_searched, std::shared_ptr<const Recording> rejected) && {
    argument_.claim = claim_of_bound();
    add_open_edges(is_searched);
    if (size_ > 2) {
      add_first_paste();
    }
    if (size_ > 1) {
      add_halves();
      add_trials(std::move(rejected));
      add_quota();
      add_kept_trial(is_searched);
    }
    add_end(
        fmt::format("Last, the adversary lets messages cross the edge {} too, which closes the "
                    "ring. In all the algorithm sends {}.",
                    edge_text(size_ - 1), counted(outcome_.counts.sent, "message")));
    return std::move(argument_);
  }

  Argument missed_quota(std::shared_ptr<const Recording> rejected) && {
    argument_.claim = fmt::format(
        "This algorithm goes wrong on a ring of {}. The lower-bound proof asks one of the two ways "
        "to paste the ring's halves together to deliver at least {}, its quota. Here neither does, "
        "and that leads to a counterexample.",
        grouped(size_), messages_text(quota(size_)));
    add_open_edges(false);
    add_halves();
    add_trials(std::move(rejected));
    const auto [left, right] = unreached();
    add(fmt::format("Both trials miss the quota of {}. Neither reaches {} in line A or {} in line "
                    "B, so the two trials do not touch each other.",
                    grouped(quota(size_)), processes_text(left), processes_text(right)),
        {{outcome_.open.events, {{"reached by neither trial", {left, right}}}}});
    add_end(
        "So one trial after the other is a whole execution of this ring, in which those processes "
        "never hear of the other line.");
    argument_.steps.back().views[0].marks = {{"reached by neither trial", {left, right}}};
    return std::move(argument_);
  }

  Argument cloned_leader() && {
    const std::uint64_t length = size_ / 2;
    const std::uint64_t quiet = tree_.events() / 2;
    const std::span<const RawId> ids = attack_.ids;
    const Mark line{
        "the line", {{0, length}}, Interval{0, quiet}, {edge(size_ - 1), edge(length - 1)}};
    const Mark copy{"its copy", {{length, size_}}, Interval{quiet, outcome_.counts.events}};
    argument_.claim = fmt::format(
        "This algorithm can elect two leaders. A line of {} elects a leader before any message "
        "crosses its ends, so a copy of it on the same ring does too.",
        grouped(length));
    add(fmt::format("The adversary runs {} as a line: it delivers nothing across the edges at its "
                    "two ends. Still {} is elected, with no news of the rest of the ring.",
                    processes_text({0, length}), process_text(ids, outcome_.leaders[0])),
        {{quiet, {line}}});
    add(fmt::format(
            "The other half of the ring is a copy of the line: its ids ({}) are in the same order "
            "as the line's ({}){}. The algorithm was seen to read neither an id's value nor the "
            "ring's size, so it cannot tell the two apart, and the copy takes the same steps.",
            ids_text(ids.last(to_size(length))), ids_text(ids.first(to_size(length))),
            outcome_.observed.has(Feature::coin) ? ", and it draws the same coins" : ""),
        {{quiet, {line}, "the line runs"}, {outcome_.counts.events, {copy}, "then its copy runs"}});
    add_end("So the copy elects a leader too.");
    return std::move(argument_);
  }

  Argument unfinished(bool is_searched) && {
    const bool is_restless = attack_.ending == Ending::restless_line;
    argument_.claim = fmt::format(
        "The adversary set out to paste all processes into one line, as the lower-bound proof "
        "does. It did not get that far: {}.",
        outcome_.violation ? "the algorithm breaks a rule on the way"
        : is_restless
            ? "the processes of one line keep sending, though no message enters it from outside"
            : "a limit stopped it");
    add_open_edges(is_searched);
    add_end(
        fmt::format("The adversary pastes lines in pairs, by letting messages cross the edge "
                    "between them. That delivers {}.",
                    messages_text(outcome_.counts.delivered)));
    return std::move(argument_);
  }

  Argument found_by_search() && {
    argument_.claim =
        "This execution was not built by pasting: the search for a costly ring came upon it. It "
        "shows no lower bound.";
    add_end(fmt::format("The search ran the algorithm on the ring {}.", ids_text(attack_.ids)));
    return std::move(argument_);
  }

 private:
  std::string claim_of_bound() const {
    if (!attack_.bound) {
      return fmt::format(
          "The adversary follows the lower-bound proof, and forces {} to be delivered while one "
          "edge stays open. No bound is claimed, since the proof is for {}.",
          messages_text(outcome_.open.delivered),
          is_uniform(outcome_.observed) ? "correct elections, and --only leaves rules out"
                                        : "algorithms that do not read the ring's size");
    }
    return fmt::format(
        "The lower bound: an election that does not know the size of its ring can be forced to "
        "deliver at least {}{} on a ring of {}. The adversary builds such an execution for this "
        "algorithm, and forces {}.",
        keeps_promise() ? fmt::format("T({}) = ", size_) : "", messages_text(*attack_.bound),
        grouped(size_), grouped(outcome_.open.delivered));
  }

  void add_open_edges(bool is_searched) {
    add(fmt::format(
            "An edge is open while the adversary delivers nothing across it. The processes between "
            "two open edges form a line, which cannot tell how large its ring is. At first every "
            "edge is open, so each process is a line of its own.{}",
            is_searched ? " The ids stand where a search for a costly ring has put them." : ""),
        {{0}});
  }

  void add_first_paste() {
    Span pair = tree_.whole();
    std::uint64_t first = 0;
    while (pair.length > 2) {
      const auto [left, right] = tree_.halves_of(pair);
      first += left.length == 1 ? 1 : 0;
      pair = left.length == 1 ? right : left;
    }
    const std::uint64_t delivered = tree_.paste_of(pair).kept.delivered;
    const std::uint64_t step = first + 2 + std::min(delivered, quota(2));
    add(fmt::format("To paste two lines, the adversary runs each until it is quiet, and then lets "
                    "messages cross the edge between them. The first paste makes a line of {}, "
                    "which will deliver {} before it is quiet.",
                    processes_text({first, first + 2}), messages_text(delivered)),
        {{step, {{"the first paste", {{first, first + 2}}, Interval{0, step}, {edge(first)}}}}});
  }

  void add_halves() {
    const std::uint64_t before = outcome_.open.delivered - last().kept.delivered;
    const Interval events{0, halves_quiet()};
    add(fmt::format(
            "{} {} as line A, and {} as line B. Both are quiet: each message that is left waits at "
            "an open edge. They have delivered {}{}.",
            size_ > 2 ? "Pasting in pairs gives" : "The adversary starts",
            processes_text({0, middle()}), processes_text({middle(), size_}), messages_text(before),
            keeps_promise() ? fmt::format(", where induction promises T({}) + T({}) = {}", middle(),
                                          size_ - middle(), grouped(*attack_.bound - quota(size_)))
                            : ""),
        {{events.to,
          {{"line A", {{0, middle()}}, events}, {"line B", {{middle(), size_}}, events}}}});
  }

  void add_trials(std::shared_ptr<const Recording> recording) {
    const TrialCounts& kept = last().kept;
    const TrialCounts& other = *last().rejected;
    const std::uint64_t start = halves_quiet();
    Mark first{"reached by trial AB",
               {{middle() - kept.arc[0], middle() + kept.arc[1]}},
               Interval{start, start + kept.delivered},
               {edge(middle() - 1)}};
    Mark second{"reached by trial BA",
                {{size_ - other.arc[0], size_}, {0, other.arc[1]}},
                Interval{start, start + other.delivered},
                {edge(size_ - 1)}};
    std::vector<ArgumentView> views{{first.events->to, {first}, "trial AB"},
                                    {second.events->to, {second}, "trial BA", 0}};
    if (!recording) {
      first.events = second.events = std::nullopt;
      views = {{start, {first, second}}};
    }
    argument_.others.push_back({std::move(recording), edge(middle() - 1)});
    add(fmt::format("A and B meet at two edges. A trial lets messages cross just one of them, "
                    "until all is quiet again. Trial AB, across the edge {}, delivers {} and "
                    "reaches {}. Trial BA, across the edge {}, delivers {} and reaches {}.",
                    edge_text(middle() - 1), messages_text(kept.delivered),
                    counted(kept.arc[0] + kept.arc[1], "process"), edge_text(size_ - 1),
                    grouped(other.delivered), grouped(other.arc[0] + other.arc[1])),
        std::move(views));
  }

  void add_quota() {
    const std::uint64_t reach = quota(size_) - 1;
    const Mark near{"the most that two shorter trials could reach",
                    {{middle() - reach, middle() + reach}, {size_ - reach, size_}, {0, reach}},
                    std::nullopt,
                    {edge(middle() - 1), edge(size_ - 1)}};
    add(fmt::format(
            "The proof asks one trial to deliver at least {}, its quota. A delivery reaches at "
            "most one new process, so two shorter trials would not meet inside a line of {}. One "
            "after the other they would be a whole execution, in which some process of each line "
            "never hears of the other line, and so cannot know who leads.",
            messages_text(quota(size_)), grouped(size_ / 2)),
        {{halves_quiet(), {near}}});
  }

  void add_kept_trial(bool is_searched) {
    const Paste& paste = last();
    std::string text = "The adversary keeps trial AB";
    if (paste.kept.delivered < quota(size_)) {
      text += ", though neither meets the quota";
    } else if (is_searched && !paste.swapped && paste.rejected->sent > paste.kept.sent) {
      text += ", which meets the quota and leaves the ids where the search has put them";
    } else {
      text += ", which meets the quota";
    }
    const std::uint64_t delivered = outcome_.open.delivered;
    text += fmt::format(". That makes {} + {} = {} delivered, while the edge {} is still open.",
                        grouped(delivered - paste.kept.delivered), grouped(paste.kept.delivered),
                        messages_text(delivered), edge_text(size_ - 1));
    if (keeps_promise()) {
      text += fmt::format(" The proof promises T({}) = {} + {} = {}.", size_,
                          grouped(*attack_.bound - quota(size_)), grouped(quota(size_)),
                          grouped(*attack_.bound));
    } else if (attack_.bound) {
      text += fmt::format(
          " One line elected a leader and told no one, so it fell {} short of its quotas, and the "
          "proof promises only {}.",
          grouped(attack_.shortfall), grouped(*attack_.bound));
    }
    const Interval trial{halves_quiet(), outcome_.open.events};
    add(text, {{trial.to, {{"the line AB", {{0, size_}}, trial}}}});
  }

  void add_end(const std::string& before) {
    argument_.steps.push_back(final_step(
        before, {outcome_.counts.events, outcome_.violation, outcome_.stopped_by, outcome_.leaders},
        attack_.ids));
  }

  void add(std::string text, std::vector<ArgumentView> views) {
    argument_.steps.push_back({std::move(text), std::move(views)});
  }

  // In line A and in line B.
  std::array<Interval, 2> unreached() const {
    const auto& kept = last().kept.arc;
    const auto& other = last().rejected->arc;
    return {{{other[1], middle() - kept[0]}, {middle() + kept[1], size_ - other[0]}}};
  }

  bool keeps_promise() const { return attack_.bound && attack_.shortfall == 0; }
  const Paste& last() const { return tree_.paste_of(tree_.whole()); }
  std::uint64_t middle() const { return tree_.halves_of(tree_.whole())[0].length; }
  std::uint64_t halves_quiet() const { return outcome_.open.events - last().kept.delivered; }
  static Edge edge(std::uint64_t after) { return static_cast<Edge>(after); }
  std::string edge_text(std::uint64_t after) const {
    return fmt::format("from process {} to {}", after, (after + 1) % size_);
  }

  const PasteTree& tree_;
  const Attack& attack_;
  const Outcome& outcome_;
  std::uint64_t size_;
  Argument argument_;
};

}  // namespace

Argument pasting_argument(const PasteTree& tree, const Attack& attack, bool is_searched,
                          std::shared_ptr<const Recording> rejected) {
  PastingArgument argument(tree, attack);
  const Outcome& outcome = attack.outcome;
  if (attack.ending == Ending::search) {
    return std::move(argument).found_by_search();
  }
  if (attack.ending == Ending::closing && outcome.closed) {
    return std::move(argument).whole_construction(is_searched, std::move(rejected));
  }
  if (attack.ending == Ending::missed_quota && outcome.closed && outcome.violation) {
    return std::move(argument).missed_quota(std::move(rejected));
  }
  if (attack.ending == Ending::cloned_leader && outcome.violation && outcome.leaders.size() == 2) {
    return std::move(argument).cloned_leader();
  }
  return std::move(argument).unfinished(is_searched);
}

void add_plain_run(Argument& argument, const PlainRun& plain,
                   std::shared_ptr<const Recording> pasted) {
  // Then the rejected trial is shown in no view, and must not keep the pasting out of a trace.
  if (argument.others.size() == 1 && !argument.others.front().events) {
    argument.others.clear();
  }
  for (ArgumentStep& step : argument.steps) {
    for (ArgumentView& view : step.views) {
      view.execution = view.execution.value_or(argument.others.size());
    }
  }
  argument.others.push_back({std::move(pasted)});
  const RunResult& run = plain.evaluation.result;
  const std::vector<RawId> ids = ids_of(plain.evaluation.candidate.processes);
  argument.steps.push_back(final_step(
      fmt::format("The proof gives only a lower bound, and its schedule need not be the costliest. "
                  "On the ring {}, with the oldest message always next, the algorithm sends {}.",
                  ids_text(ids), messages_text(run.counts.sent)),
      {run.counts.events, run.violation, run.stopped_by, run.leaders}, ids));
}

}  // namespace ringbound
