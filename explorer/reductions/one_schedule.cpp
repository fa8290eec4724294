#include "explorer/reductions/one_schedule.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <variant>

#include "explorer/reductions/decision_orders.hpp"
#include "explorer/reductions/quiet_end.hpp"

namespace ringbound {
namespace {

// The places on the tape of the messages that one execution loses.
using Losses = std::vector<std::uint32_t>;

// What a branch keeps where there is a task, a timer or a loss.
struct BranchExtras {
  Losses losses = {};
  DecisionOrders::History history = {};
};

// The schedule sweeps round the ring, and each process in turn takes all that waits for it. So
// only one channel is ever in use, and every message that is sent goes on the end of one tape.
// Processes are numbered in the order of the sweep.
template <bool Wakes, bool HasExtras = false>
class OneSchedule {
 public:
  // With `losses`, it loses just those.
  OneSchedule(const Search& search, unsigned handed_off, std::optional<Losses> losses = {})
      : search_(search),
        steps_(search.steps),
        rules_(steps_.setup().rules),
        size_(search.ring.size()),
        direction_(steps_.assumptions().direction()),
        handed_off_(handed_off),
        watched_from_(search.wants_script || !search.setup().cost.is_messages()
                          ? 0
                          : std::min(rules_.max_messages, unlimited - 1) + 1),
        given_losses_(std::move(losses)) {
    if (rules_.checks(ViolationKind::invariant)) {
      decision_orders_.emplace(search);
    }
    if (search.wants_script) {
      scripted_messages_.emplace(search.ring);
    }
  }

  Finding run() {
    for (std::uint32_t process = 0; process < size_; ++process) {
      fresh_.push_back(steps_.fresh_local(search_.ring, position_of(process)));
    }
    branches_.push_back({.order = search_.order.known(), .locals = fresh_});
    if constexpr (HasExtras) {
      branches_[0].extras.history.known.resize(decision_orders_ ? size_ : 0);
    }
    finding_.fails = !follow(0, Cursor{.unstarted = size_});
    if (!step_times_.empty()) {
      put_in_order_of_time(finding_.script.steps);
    }
    finding_.states = steps_taken_ + 1;
    search_.limits.add_work(steps_taken_ - steps_reported_);
    return std::move(finding_);
  }

  // Those of the execution that has failed, or else of a costliest one.
  Initiators shown_initiators() const { return {size_, shown_sleepers_}; }
  const Losses& shown_losses() const { return shown_losses_; }

 private:
  struct Cursor {
    std::uint32_t position = 0;
    std::uint32_t unstarted = 0;
    std::uint32_t head = 0;    // The next message to deliver.
    std::uint32_t mark = 0;    // The end of those for this position.
    std::uint32_t tail = 0;    // The end of the tape, and so the number of messages sent.
    std::uint32_t spared = 0;  // The messages before this one are not to be lost.
  };
  struct Branch {
    PartialOrder order;
    Tally tally = {};
    std::uint32_t decided = 0;
    std::vector<Local> locals = {};
    std::uint64_t cost = 0;      // Only if every step is attended to.
    std::uint64_t sleepers = 0;  // As in Initiators.
    std::uint32_t still_asleep = 0;
    [[no_unique_address]] std::conditional_t<HasExtras, BranchExtras, std::monostate> extras = {};
  };

  Position position_of(std::uint32_t process) const {
    return position_after(process, size_, direction_);
  }

  // Follows the branch at this depth, and those that fork from it. Returns whether all end well.
  bool follow(std::size_t depth, Cursor at) {
    Branch& branch = branches_[depth];
    Local* const locals = branch.locals.data();
    const Port from = opposite(direction_);
    while (at.head != at.tail || at.unstarted > 0) {
      const bool starts = at.position + at.unstarted == size_;
      if (!starts && at.head == at.mark) {
        at.position = number(neighbour_in(size_, position_at(at.position), Port::right));
        at.mark = at.tail;
        continue;
      }
      if constexpr (HasExtras) {
        if (!starts && at.head >= at.spared && may_lose(branch, at)) {
          if (given_losses_) {
            lose(branch, at);
            continue;
          }
          if (!follow_loss(depth, at)) {
            return false;
          }
          at.spared = at.head + 1;
        }
      }
      const Trigger trigger = starts ? Trigger::start : arrival(tape_[at.head], from);
      const std::uint32_t leaf = steps_.leaf_in(
          locals[at.position], trigger, branch.order,
          [&](unsigned first, unsigned second) { return fork(depth, at, first, second); });
      if (leaf == StepTable::no_leaf) {
        return false;
      }
      if (Wakes && starts) {
        if (is_told_to_sleep(at.position)) {
          fall_asleep(branch, at);
          continue;
        }
        if (!follow_asleep(depth, at)) {
          return false;
        }
      } else if (Wakes && locals[at.position] == fresh_[at.position]) {
        if (wakes_as_if_started(steps_, fresh_[at.position], trigger, leaf, branch.order)) {
          return true;
        }
        --branch.still_asleep;
      }
      const StepOutcome& outcome = steps_.node(leaf).outcome;
      if constexpr (HasExtras) {
        note_decisions(branch, at, starts, outcome);
      }
      at.unstarted -= starts ? 1 : 0;
      at.head += starts ? 0 : 1;
      locals[at.position] = outcome.next;
      at.tail = send(outcome, at.tail);
      ++steps_taken_;
      if (outcome.decided || outcome.broken || at.tail >= watched_from_) [[unlikely]] {
        add_cost(branch, at, trigger, leaf);
        if (!attend_to(branch, position_of(at.position), trigger, leaf) ||
            !rules_.allow_messages(at.tail)) {
          return fail_in(branch, branch.order);
        }
      }
    }
    return (Wakes && branch.still_asleep > 0) || judge_end(branch, at.tail);
  }

  // Decides the pair in this branch, having seen to the other way.
  [[gnu::noinline]] bool fork(std::size_t depth, Cursor at, unsigned first, unsigned second) {
    Branch& branch = branches_[depth];
    if (handed_off_ > 0) {
      --handed_off_;
      search_.order.less(first, second);
      branch.order = search_.order.known();
      return true;
    }
    copy_of_branch(depth).order.add_less(second, first);
    branch.order.add_less(first, second);
    return follow(depth + 1, at);
  }

  Branch& copy_of_branch(std::size_t depth) {
    if (depth + 1 == branches_.size()) {
      branches_.emplace_back();
    }
    return branches_[depth + 1] = branches_[depth];
  }

  bool is_told_to_sleep(std::uint32_t process) const {
    return search_.waking != nullptr && search_.waking->known().sleeps(process);
  }

  static void fall_asleep(Branch& branch, Cursor& at) {
    branch.sleepers |= std::uint64_t{1} << at.position;
    ++branch.still_asleep;
    --at.unstarted;
  }

  // Sees to the executions in which the process that is about to start waits for a message instead.
  bool follow_asleep(std::size_t depth, Cursor at) {
    if (search_.waking != nullptr && search_.waking->known().decides(at.position)) {
      return true;
    }
    if (search_.waking != nullptr && handed_off_ > 0) {
      --handed_off_;
      search_.waking->let_next_start();
      return true;
    }
    fall_asleep(copy_of_branch(depth), at);
    return follow_copy(depth, at);
  }

  bool may_lose(const Branch& branch, const Cursor& at) const {
    if (given_losses_) {
      return std::ranges::binary_search(*given_losses_, at.head);
    }
    FaultCounts spent;
    spent[Fault::lose] = branch.extras.losses.size();
    return search_.setup().faults.allows(Fault::lose, spent);
  }

  void lose(Branch& branch, Cursor& at) {
    if (scripted_messages_) {
      const Channel channel = channel_into(position_of(at.position), opposite(direction_));
      finding_.script.steps.push_back(
          {scripted_messages_->take(ActionKind::lose, channel, number(tape_[at.head]))});
    }
    branch.extras.losses.push_back(at.head++);
  }

  // Sees to the executions in which the message that is about to be delivered is lost instead.
  bool follow_loss(std::size_t depth, Cursor at) {
    lose(copy_of_branch(depth), at);
    return follow_copy(depth, at);
  }

  // `before` is the cursor before the step.
  void note_decisions(Branch& branch, const Cursor& before, bool starts,
                      const StepOutcome& outcome) {
    if (decision_orders_ && !outcome.broken) {
      const DecisionOrders::Set known = branch.extras.history.note_step(
          steps_, position_of(before.position), branch.locals[before.position], outcome,
          starts ? 0 : decisions_known_[before.head]);
      decisions_known_.resize(
          std::max<std::size_t>(decisions_known_.size(), before.tail + outcome.sent));
      std::fill_n(decisions_known_.begin() + before.tail, outcome.sent, known);
    }
  }

  bool follow_copy(std::size_t depth, Cursor at) {
    const bool may_narrow_the_class = handed_off_ > 0;
    const bool ends_well = follow(depth + 1, at);
    if (may_narrow_the_class) {
      branches_[depth].order = search_.order.known();
    }
    return ends_well;
  }

  std::uint32_t send(const StepOutcome& outcome, std::uint32_t tail) {
    if (outcome.sent > 1 || tail + 1 >= tape_.size()) [[unlikely]] {
      send_word(outcome.words[number(direction_)], tail);
    } else {
      tape_[tail] = outcome.last_sent;
    }
    return tail + outcome.sent;
  }

  void send_word(Word word, std::uint32_t tail) {
    const std::span<const Letter> letters = steps_.words().letters(word);
    if (tail + letters.size() + 1 >= tape_.size()) {
      give_up_if_endless(tail, size_);
      search_.throw_if_stopped();
      tape_.resize(2 * (tail + letters.size()) + 64);
    }
    std::ranges::copy(letters, tape_.begin() + tail);
  }

  // `after` is the cursor after the step.
  void add_cost(Branch& branch, Cursor after, Trigger trigger, std::uint32_t leaf) {
    branch.cost += steps_.weights(leaf).cost;
    if (search_.setup().cost.is_time()) {
      const std::uint32_t now = trigger == Trigger::start ? 0 : arrivals_[after.head - 1];
      const std::uint32_t sent = steps_.node(leaf).outcome.sent;
      arrivals_.resize(tape_.size());
      std::fill_n(arrivals_.begin() + (after.tail - sent), sent, now + 1);
      branch.cost = std::max<std::uint64_t>(branch.cost, now);
      if (scripted_messages_) {
        step_times_.push_back(now);
      }
    }
  }

  // The sweep takes the right steps, but in an order that makes some messages quick.
  void put_in_order_of_time(std::vector<Script::Step>& steps) const {
    std::multimap<std::uint32_t, Script::Step> by_time;
    for (std::size_t step = 0; step < steps.size(); ++step) {
      by_time.emplace(step_times_[step], std::move(steps[step]));
    }
    steps.clear();
    for (auto& [time, step] : by_time) {
      steps.push_back(std::move(step));
    }
  }

  bool attend_to(Branch& branch, Position position, Trigger trigger, std::uint32_t leaf) {
    if (scripted_messages_) {
      steps_.write_step(position, trigger, leaf, *scripted_messages_, finding_.script);
    }
    const StepOutcome& outcome = steps_.node(leaf).outcome;
    if (outcome.decided) {
      steps_.process(outcome.next).add_to(branch.tally);
      ++branch.decided;
    }
    return !outcome.broken && rules_.allow_decisions(branch.tally);
  }

  bool judge_extras(const Branch& branch) {
    // Going round the other way twice leaves each process its number.
    const auto failing = quiet_end_.failing_part(
        size_, [&](std::uint32_t position) { return branch.locals[number(position_of(position))]; },
        branch.order);
    if (!failing && decision_orders_) {
      decision_orders_->check(branch.extras.history);
    }
    return !failing || fail_in(branch, *failing);
  }

  bool judge_end(Branch& branch, std::uint64_t sent) {
    if constexpr (HasExtras) {
      if (!judge_extras(branch)) {
        return false;
      }
    }
    // Only --everyone tells a process that has lost from one that is undecided.
    if (rules_.asks_of_everyone()) {
      branch.tally = {};
      for (const Local local : branch.locals) {
        steps_.process(local).add_to(branch.tally);
      }
    } else if (branch.decided < size_) {
      branch.tally.add_undecided(false);
    }
    if (const auto failing = search_.failing_part(branch.tally, branch.order)) {
      return fail_in(branch, *failing);
    }
    const std::uint64_t cost = watched_from_ == 0 ? branch.cost : sent;
    if (finding_.cost.empty() || cost > finding_.cost.most) {
      show(branch, branch.order);
    }
    finding_.cost.add(cost);
    if (steps_taken_ - steps_reported_ > 1 << 16) {
      search_.limits.add_work(steps_taken_ - std::exchange(steps_reported_, steps_taken_));
      search_.throw_if_stopped();
    }
    return true;
  }

  void show(const Branch& branch, const PartialOrder& order) {
    shown_sleepers_ = branch.sleepers;
    finding_.subclass = order;
    if constexpr (HasExtras) {
      shown_losses_ = branch.extras.losses;
    }
  }

  bool fail_in(const Branch& branch, const PartialOrder& order) {
    show(branch, order);
    return false;
  }

  const Search& search_;
  StepTable& steps_;
  Specification rules_;
  std::uint32_t size_;
  Port direction_;
  unsigned handed_off_;
  std::uint64_t watched_from_;  // From this many messages on, every step needs attention.
  std::optional<Losses> given_losses_;
  Losses shown_losses_;
  QuietEnd quiet_end_{search_};
  std::optional<DecisionOrders> decision_orders_;
  std::vector<DecisionOrders::Set> decisions_known_;  // To each message of the tape.
  std::vector<Local> fresh_;
  std::uint64_t shown_sleepers_ = 0;
  std::vector<Letter> tape_;
  std::vector<std::uint32_t> arrivals_;    // For time: when each message of the tape is delivered.
  std::vector<std::uint32_t> step_times_;  // And when each step of a script is taken.
  std::deque<Branch> branches_;
  std::uint64_t steps_taken_ = 0;
  std::uint64_t steps_reported_ = 0;
  std::optional<LabelledMessages> scripted_messages_;
  Finding finding_;
};

}  // namespace

Finding search_one_schedule(const Search& search, unsigned handed_off) {
  const Setup& setup = search.setup();
  if (!setup.can_be_woken() && setup.is_plain() && !setup.rules.checks(ViolationKind::at_end)) {
    return OneSchedule<false>(search, handed_off).run();
  }
  // A script is written as the steps are taken, so it needs a second search that does not fork.
  Search without_script = search;
  without_script.wants_script = false;
  if (!setup.can_be_woken()) {
    OneSchedule<false, true> every_choice(without_script, handed_off);
    Finding finding = every_choice.run();
    if (search.wants_script) {
      finding.script =
          OneSchedule<false, true>(search, 0, every_choice.shown_losses()).run().script;
    }
    return finding;
  }
  OneSchedule<true> every_choice(without_script, handed_off);
  Finding finding = every_choice.run();
  if (search.wants_script) {
    LazyWaking shown(every_choice.shown_initiators());
    Search one_choice = search;
    one_choice.waking = &shown;
    finding.script = OneSchedule<true>(one_choice, 0).run().script;
  }
  return finding;
}

}  // namespace ringbound
