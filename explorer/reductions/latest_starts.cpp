#include "explorer/reductions/latest_starts.hpp"

#include "explorer/reductions/one_schedule.hpp"

namespace ringbound {
namespace {

class LatestStarts {
 public:
  LatestStarts(const Search& search, unsigned handed_off)
      : search_(search), steps_(search.steps), handed_off_(handed_off) {
    for (std::size_t index = 0; index < search.ring.size(); ++index) {
      fresh_.push_back(steps_.fresh_local(search.ring, position_at(index)));
    }
  }

  Finding run() {
    follow({search_.order.known(), fresh_});
    finding_.states = steps_taken_ + 1;
    return std::move(finding_);
  }

 private:
  using Locals = absl::InlinedVector<Local, PartialOrder::most_positions>;
  struct Branch {
    PartialOrder order;
    Locals locals;
    std::optional<Position> starter = {};  // If it takes the next step.
    std::uint32_t now = 0;
    std::uint32_t head = 0;  // Of the tape, which the branches share.
    std::uint32_t tail = 0;
    std::uint32_t steps = 0;
  };
  struct Step {
    Position process;
    Trigger trigger;
    std::uint32_t time;
    std::uint32_t leaf = StepTable::no_leaf;
  };

  bool is_asleep(const Branch& branch, Position process) const {
    return branch.locals[number(process)] == fresh_[number(process)];
  }

  void follow(Branch branch) {
    while (branch.starter || branch.head != branch.tail) {
      Step step =
          branch.starter ? Step{*branch.starter, Trigger::start, branch.now} : tape_[branch.head];
      const Local local = branch.locals[number(step.process)];
      branch.now = step.time;
      step.leaf =
          steps_.leaf_in(local, step.trigger, branch.order, [&](unsigned first, unsigned second) {
            fork(branch, first, second);
            return true;
          });
      if (!branch.starter && is_asleep(branch, step.process)) {
        follow_start(branch, step.process);
        if (wakes_as_if_started(steps_, local, step.trigger, step.leaf, branch.order)) {
          return;
        }
      }
      take(branch, step);
    }
    follow_quiet(branch);
  }

  void fork(Branch& branch, unsigned first, unsigned second) {
    if (handed_off_ > 0) {
      --handed_off_;
      search_.order.less(first, second);
      branch.order = search_.order.known();
      return;
    }
    Branch other = branch;
    other.order.add_less(second, first);
    branch.order.add_less(first, second);
    follow(std::move(other));
  }

  void follow_start(Branch& branch, Position process) {
    const bool may_narrow_the_class = handed_off_ > 0;
    Branch starting = branch;
    starting.starter = process;
    follow(std::move(starting));
    if (may_narrow_the_class) {
      branch.order = search_.order.known();
    }
  }

  void take(Branch& branch, const Step& step) {
    const StepOutcome& outcome = steps_.node(step.leaf).outcome;
    if (outcome.broken) {
      throw BrokenAssumption{Assumption::one_schedule_suffices};
    }
    branch.head += std::exchange(branch.starter, std::nullopt) ? 0 : 1;
    branch.locals[number(step.process)] = outcome.next;
    const Port direction = steps_.assumptions().direction();
    const Position receiver = neighbour_in(fresh_.size(), step.process, direction);
    tape_.resize(branch.tail);
    for (const Letter letter : steps_.words().letters(outcome.words[number(direction)])) {
      tape_.push_back({receiver, arrival(letter, opposite(direction)), step.time + 1});
    }
    branch.tail = tape_.size();
    give_up_if_endless(branch.tail, fresh_.size());
    if (search_.wants_script) {
      taken_.resize(branch.steps++);
      taken_.push_back(step);
    }
    if (constexpr std::uint64_t batch = 1 << 14; ++steps_taken_ % batch == 0) {
      search_.limits.add_work(batch);
      search_.throw_if_stopped();
    }
  }

  void follow_quiet(Branch& branch) {
    std::vector<Position> sleepers;
    for (std::size_t index = 0; index < fresh_.size(); ++index) {
      if (is_asleep(branch, position_at(index))) {
        sleepers.push_back(position_at(index));
      }
    }
    if (sleepers.empty()) {
      note_end(branch);
    } else if (is_later_than_before(branch)) {
      for (const Position sleeper : sleepers) {
        follow_start(branch, sleeper);
      }
    }
  }

  // Many orders of starts lead to the same quiet configuration.
  bool is_later_than_before(const Branch& branch) {
    constexpr std::size_t most_kept = 1 << 20;
    std::vector<std::uint64_t> key;
    for (std::size_t index = 0; index < fresh_.size(); ++index) {
      const bool is_symbol = !abi::is_number(search_.ring.ids[index]);
      key.push_back(pair_key(branch.locals[index], is_symbol ? branch.order.at_least(index) : 0));
    }
    if (latest_.size() == most_kept) {
      latest_.clear();
    }
    const auto [entry, is_new] = latest_.try_emplace(std::move(key), branch.now);
    return is_new || std::exchange(entry->second, std::max(entry->second, branch.now)) < branch.now;
  }

  void note_end(const Branch& branch) {
    if (finding_.cost.empty() || branch.now > finding_.cost.most) {
      finding_.subclass = branch.order;
      if (search_.wants_script) {
        finding_.script = {};
        LabelledMessages messages(search_.ring);
        for (const Step& step : std::span(taken_).first(branch.steps)) {
          steps_.write_step(step.process, step.trigger, step.leaf, messages, finding_.script);
        }
      }
    }
    finding_.cost.add(branch.now);
  }

  const Search& search_;
  StepTable& steps_;
  unsigned handed_off_;
  Locals fresh_;
  std::vector<Step> tape_;
  std::vector<Step> taken_;
  absl::flat_hash_map<std::vector<std::uint64_t>, std::uint32_t> latest_;
  std::uint64_t steps_taken_ = 0;
  Finding finding_;
};

}  // namespace

Finding search_latest_starts(const Search& search, unsigned handed_off) {
  return LatestStarts(search, handed_off).run();
}

}  // namespace ringbound
