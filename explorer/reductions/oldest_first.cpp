#include "explorer/reductions/oldest_first.hpp"

#include <deque>

#include "explorer/reductions/confluence.hpp"
#include "explorer/reductions/one_schedule.hpp"
#include "explorer/reductions/quiet_end.hpp"

namespace ringbound {
namespace {

// Every message that is sent goes on the end of one tape, which the branches share.
class OldestFirst {
 public:
  OldestFirst(const Search& search, unsigned handed_off)
      : search_(search),
        steps_(search.steps),
        size_(search.ring.size()),
        handed_off_(handed_off),
        quiet_end_(search),
        confluence_(search) {
    if (search.wants_script) {
      scripted_messages_.emplace(search.ring);
    }
  }

  Finding run() {
    Branch& first = branches_.emplace_back(Branch{search_.order.known()});
    for (std::uint32_t process = 0; process < size_; ++process) {
      const Position position = position_at(process);
      first.locals.push_back(steps_.fresh_local(search_.ring, position));
      tape_.push_back({process, Trigger::start});
      channels_.push_back({search_.ring.channel_from(position, Port::left),
                           search_.ring.channel_from(position, Port::right)});
    }
    first.tail = size_;
    finding_.fails = !follow(0);
    finding_.states = steps_taken_ + 1;
    search_.limits.add_work(steps_taken_ - steps_reported_);
    return std::move(finding_);
  }

 private:
  struct Branch {
    PartialOrder order;
    std::vector<Local> locals = {};
    Tally tally = {};
    std::uint64_t cost = 0;
    std::uint32_t head = 0;
    std::uint32_t tail = 0;
  };

  // Follows the branch at this depth, and those that fork from it. Returns whether all end well.
  bool follow(std::size_t depth) {
    Branch& branch = branches_[depth];
    for (; branch.head != branch.tail; ++branch.head) {
      const Confluence::Step next = tape_[branch.head];
      const std::uint32_t leaf = steps_.leaf_in(
          branch.locals[next.process], next.trigger, branch.order,
          [&](unsigned first, unsigned second) { return fork(depth, first, second); });
      if (leaf == StepTable::no_leaf) {
        return false;
      }
      if (!take(branch, leaf)) {
        finding_.subclass = branch.order;
        return false;
      }
    }
    return judge_end(branch);
  }

  // Decides the pair in this branch, having seen to the other way.
  [[gnu::noinline]] bool fork(std::size_t depth, unsigned first, unsigned second) {
    Branch& branch = branches_[depth];
    if (handed_off_ > 0) {
      --handed_off_;
      search_.order.less(first, second);
      branch.order = search_.order.known();
      return true;
    }
    if (depth + 1 == branches_.size()) {
      branches_.emplace_back();
    }
    (branches_[depth + 1] = branch).order.add_less(second, first);
    branch.order.add_less(first, second);
    return follow(depth + 1);
  }

  bool take(Branch& branch, std::uint32_t leaf) {
    const StepOutcome& outcome = steps_.node(leaf).outcome;
    if (branch.tail + outcome.sent > tape_.size()) [[unlikely]] {
      give_up_if_endless(branch.tail - size_, size_);
      search_.throw_if_stopped();
      tape_.resize(2 * std::size_t{branch.tail + outcome.sent});
    }
    Confluence::Step& step = tape_[branch.head];
    step.leaf = leaf;
    step.sent = outcome.sent;
    step.keeps_state = std::exchange(branch.locals[step.process], outcome.next) == outcome.next;
    for (const std::size_t port : {0, 1}) {
      const Channel channel = channels_[step.process][port];
      for (const Letter letter : steps_.words().letters(outcome.words[port])) {
        tape_[branch.tail++] = {number(receiver_of(channel)), arrival(letter, port_of(channel))};
      }
    }
    ++steps_taken_;
    branch.cost += counts_messages_ ? outcome.sent : steps_.weights(leaf).cost;
    if (scripted_messages_) {
      steps_.write_step(position_at(step.process), step.trigger, leaf, *scripted_messages_,
                        finding_.script);
    }
    if (outcome.decided) {
      steps_.process(outcome.next).add_to(branch.tally);
    }
    return !outcome.broken && (!outcome.decided || rules_.allow_decisions(branch.tally)) &&
           rules_.allow_messages(branch.tail - size_);
  }

  bool judge_end(const Branch& branch) {
    Tally tally;
    for (const Local local : branch.locals) {
      steps_.process(local).add_to(tally);
    }
    std::optional<PartialOrder> failing = quiet_end_.failing_part(
        size_, [&](std::uint32_t position) { return branch.locals[position]; }, branch.order);
    failing = failing ? failing : search_.failing_part(tally, branch.order);
    if (failing) {
      finding_.subclass = failing;
      return false;
    }
    if (!search_.wants_script && !confluence_.stands_for_all({tape_.data(), branch.tail})) {
      throw BrokenAssumption{Assumption::one_schedule_suffices};
    }
    if (finding_.cost.empty() || branch.cost > finding_.cost.most) {
      finding_.subclass = branch.order;
    }
    finding_.cost.add(branch.cost);
    if (steps_taken_ - steps_reported_ > 1 << 14) {
      search_.limits.add_work(steps_taken_ - std::exchange(steps_reported_, steps_taken_));
      search_.throw_if_stopped();
    }
    return true;
  }

  const Search& search_;
  StepTable& steps_;
  Specification rules_ = search_.rules();
  bool counts_messages_ = search_.setup().cost.is_messages();
  std::uint32_t size_;
  unsigned handed_off_;
  QuietEnd quiet_end_;
  Confluence confluence_;
  std::vector<std::array<Channel, 2>> channels_;  // From each process, by port.
  std::vector<Confluence::Step> tape_;
  std::deque<Branch> branches_;
  std::uint64_t steps_taken_ = 0;
  std::uint64_t steps_reported_ = 0;
  std::optional<LabelledMessages> scripted_messages_;
  Finding finding_;
};

}  // namespace

Finding search_oldest_first(const Search& search, unsigned handed_off) {
  return OldestFirst(search, handed_off).run();
}

}  // namespace ringbound
