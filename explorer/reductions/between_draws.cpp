#include "explorer/reductions/between_draws.hpp"

#include <algorithm>

#include "explorer/reductions/one_schedule.hpp"

namespace ringbound {

BetweenDraws::BetweenDraws(const Search& search)
    : search_(search),
      steps_(search.steps),
      size_(search.ring.size()),
      direction_(steps_.assumptions().direction()),
      attends_to_every_step_(!search.setup().cost.is_messages()) {}

BetweenDraws::Configuration BetweenDraws::initial() {
  Configuration configuration;
  for (std::uint32_t process = 0; process < size_; ++process) {
    const Local fresh =
        steps_.fresh_local(search_.ring, position_after(process, size_, direction_));
    wait_for(draw_of(fresh, Trigger::start, search_.setup().can_be_woken()), configuration,
             configuration.members.emplace_back(Member{fresh}));
  }
  return configuration;
}

// A member is twice its Local, or else an odd number for its draw and then its queue.
void BetweenDraws::write_row(const Configuration& configuration, Row& row) {
  row.clear();
  member_begins_.clear();
  for (const Member& member : configuration.members) {
    member_begins_.push_back(row.size());
    if (member.draw == 0) {
      row.push_back(2 * number(member.local));
      continue;
    }
    row.push_back(2 * draws_[member.draw].representative + 1);
    row.push_back(member.tail - member.head);
    for (std::uint32_t place = member.head; place < member.tail; ++place) {
      row.push_back(number(tape_[place]));
    }
  }
  if (search_.merges_rotations) {
    turned_ = row;
    for (std::uint32_t process = 1; process < size_; ++process) {
      const std::size_t length = member_begins_[process] - member_begins_[process - 1];
      std::rotate(turned_.begin(), turned_.begin() + length, turned_.end());
      row = std::min(row, turned_);
    }
  }
}

void BetweenDraws::read_row(const Row& row, std::uint64_t cost, Configuration& configuration) {
  configuration = {.members = std::move(configuration.members), .cost = cost};
  configuration.members.assign(size_, {});
  auto next = row.begin();
  for (Member& member : configuration.members) {
    const std::uint32_t first = *next++;
    if (first % 2 == 0) {
      member.local = Local{first / 2};
      continue;
    }
    member.local = draws_[first / 2].local;
    wait_for(first / 2, configuration, member);
    member.head = configuration.tape_end;
    for (std::uint32_t length = *next++; length > 0; --length) {
      add_to_tape(configuration, std::array{Letter{*next++}});
    }
    member.tail = configuration.tape_end;
  }
}

std::uint32_t BetweenDraws::next_to_draw(const Configuration& configuration) {
  std::uint32_t process = 0;
  while (configuration.members[process].draw == 0) {
    ++process;
  }
  return process;
}

bool BetweenDraws::has_more_outcomes(const Configuration& configuration, std::uint64_t than) const {
  std::uint64_t outcomes = 1;
  for (const Member& member : configuration.members) {
    outcomes *= member.draw == 0 ? 1 : draws_[member.draw].leaves.size();
    if (outcomes > than) {
      return true;
    }
  }
  return false;
}

std::uint32_t BetweenDraws::draw_of(Local local, Trigger trigger, bool may_sleep) {
  const auto [entry, is_new] =
      draws_by_root_.try_emplace({steps_.root(local, trigger), may_sleep}, draws_.size());
  if (!is_new) {
    return entry->second;
  }
  Draw draw{local, trigger};
  steps_.find_leaves(local, trigger, search_.order, draw.leaves);
  std::vector<std::uint64_t> outcomes{number(steps_.process(local).decision)};
  for (const std::uint32_t leaf : draw.leaves) {
    const StepOutcome& outcome = steps_.node(leaf).outcome;
    outcomes.insert(outcomes.end(), {pair_key(outcome.next, outcome.words[number(direction_)]),
                                     outcome.broken ? unlimited : steps_.weights(leaf).cost});
  }
  if (may_sleep) {
    draw.leaves.push_back(sleep);
    outcomes.push_back(number(local));
  }
  draw.representative =
      draws_by_outcomes_.try_emplace(std::move(outcomes), entry->second).first->second;
  draws_.push_back(std::move(draw));
  return entry->second;
}

void BetweenDraws::wait_for(std::uint32_t draw, Configuration& configuration, Member& member) {
  member.draw = draw;
  ++configuration.waiting_draws;
  configuration.has_new_draw = true;
}

bool BetweenDraws::draw(Configuration& configuration, std::uint32_t outcome) {
  std::uint32_t process = next_to_draw(configuration);
  const Draw& made = draws_[std::exchange(configuration.members[process].draw, 0)];
  const std::uint32_t first_sent = configuration.tape_end;
  --configuration.waiting_draws;
  configuration.has_new_draw = false;
  if (made.leaves[outcome] != sleep &&
      !take_step(configuration, process, made.trigger, made.leaves[outcome])) {
    return false;
  }
  for (std::uint32_t unread = first_sent;;) {
    if (!take_queue(configuration, process)) {
      return false;
    }
    if (unread == configuration.tape_end) {
      break;
    }
    process = process + 1 == size_ ? 0 : process + 1;
    Member& receiver = configuration.members[process];
    if (receiver.draw != 0) {
      add_to_queue(configuration, receiver, unread);
      break;
    }
    receiver.head = unread;
    receiver.tail = unread = configuration.tape_end;
    give_up_if_endless(unread - first_sent, size_);
  }
  return search_.rules().allow_messages(configuration.cost) &&
         (!configuration.has_ended() || finish(configuration));
}

// Up to the first step that draws.
inline bool BetweenDraws::take_queue(Configuration& configuration, std::uint32_t process) {
  using Kind = StepTable::Node::Kind;
  for (Member& member = configuration.members[process]; member.head != member.tail;) {
    const Trigger trigger = arrival(tape_[member.head++], opposite(direction_));
    std::uint32_t index = steps_.root(member.local, trigger);
    while (steps_.node(index).kind != Kind::outcome) {
      const StepTable::Node& node = steps_.node(index);
      if (node.kind == Kind::coin) {
        wait_for(draw_of(member.local, trigger, false), configuration, member);
        return true;
      }
      if (node.kind == Kind::unknown) {
        steps_.learn(member.local, trigger, index, search_.order);
      } else {
        index = node.children + (search_.order.less(node.first, node.second) ? 1 : 0);
      }
    }
    if (!take_step(configuration, process, trigger, index)) {
      return false;
    }
  }
  return true;
}

inline bool BetweenDraws::take_step(Configuration& configuration, std::uint32_t process,
                                    Trigger trigger, std::uint32_t leaf) {
  const StepOutcome& outcome = steps_.node(leaf).outcome;
  ++steps_taken_;
  configuration.members[process].local = outcome.next;
  if (outcome.sent > 1 || configuration.tape_end == tape_.size()) [[unlikely]] {
    add_to_tape(configuration, steps_.words().letters(outcome.words[number(direction_)]));
  } else {
    tape_[configuration.tape_end] = outcome.last_sent;
    configuration.tape_end += outcome.sent;
  }
  if (attends_to_every_step_) [[unlikely]] {
    attend_to(configuration, process, trigger, leaf);
  } else {
    configuration.cost += outcome.sent;
  }
  return !outcome.broken &&
         (!outcome.decided || search_.rules().allow_decisions(tally_of(configuration)));
}

void BetweenDraws::attend_to(Configuration& configuration, std::uint32_t process, Trigger trigger,
                             std::uint32_t leaf) {
  configuration.cost += steps_.weights(leaf).cost;
  if (scripted_messages_) {
    steps_.write_step(position_after(process, size_, direction_), trigger, leaf,
                      *scripted_messages_, script_);
  }
}

// The messages from `first` to the end of the tape go behind those that the member has.
void BetweenDraws::add_to_queue(Configuration& configuration, Member& member, std::uint32_t first) {
  const std::uint32_t last = configuration.tape_end;
  if (member.head == member.tail) {
    member.head = first;
  } else if (member.tail != first) {
    configuration.tape_end += member.tail - member.head + last - first;
    tape_.resize(std::max<std::size_t>(tape_.size(), configuration.tape_end));
    const auto tape = tape_.begin();
    std::copy(tape + first, tape + last,
              std::copy(tape + member.head, tape + member.tail, tape + last));
    member.head = last;
  }
  member.tail = configuration.tape_end;
}

void BetweenDraws::add_to_tape(Configuration& configuration, std::span<const Letter> letters) {
  tape_.resize(std::max(tape_.size(), configuration.tape_end + letters.size()));
  std::ranges::copy(letters, tape_.begin() + configuration.tape_end);
  configuration.tape_end += letters.size();
}

// No message is left. A process that still sleeps must now start, and otherwise this is the end.
bool BetweenDraws::finish(Configuration& configuration) {
  Tally tally;
  for (Member& member : configuration.members) {
    const Process& process = steps_.process(member.local);
    if (!process.started) {
      wait_for(draw_of(member.local, Trigger::start, false), configuration, member);
      return true;
    }
    process.add_to(tally);
  }
  return search_.ends_well(tally, search_.order);
}

Tally BetweenDraws::tally_of(const Configuration& configuration) const {
  Tally tally;
  for (const Member& member : configuration.members) {
    const Process& process = steps_.process(member.local);
    process.add_to(tally);
  }
  return tally;
}

Script BetweenDraws::script_of(std::span<const std::uint32_t> way,
                               std::span<const std::uint32_t> loop) {
  attends_to_every_step_ = true;
  scripted_messages_.emplace(search_.ring);
  Configuration configuration = initial();
  const auto draws = [&](std::uint32_t outcome) { return draw(configuration, outcome); };
  if (std::ranges::all_of(way, draws) && !loop.empty()) {
    script_.loop = script_.steps.size();
    if (!std::ranges::all_of(loop, draws)) {
      script_.loop.reset();
    }
  }
  scripted_messages_.reset();
  return std::exchange(script_, {});
}

}  // namespace ringbound
