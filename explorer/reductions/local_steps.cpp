#include "explorer/reductions/local_steps.hpp"

#include <algorithm>

namespace ringbound {

LocalSteps::LocalSteps(const Search& search) : search_(search) {
  for (std::size_t index = 0; index < search.ring.size(); ++index) {
    stage(position_at(index), search.steps.fresh_local(search.ring, position_at(index)), 0);
  }
}

LocalSteps::Stage& LocalSteps::stage(Position position, Local local, std::uint64_t receipts) {
  Stage*& found = stage_of_[std::tuple(position, local, receipts)];
  if (found == nullptr) {
    stages_.push_back({static_cast<std::uint32_t>(stages_.size()), position, local, receipts});
    found = numbered_.emplace_back(&stages_.back());
  }
  return *found;
}

LocalSteps::Step& LocalSteps::learn(Stage& from, Trigger trigger) {
  StepTable& table = search_.steps;
  leaves_.clear();
  table.find_leaves(from.local, trigger, search_.order, leaves_);
  const std::uint32_t leaf = leaves_.front();  // There is no coin.
  const StepOutcome outcome = table.node(leaf).outcome;
  steps_.push_back(
      {&from, trigger, nullptr, leaf, outcome.sent, table.weights(leaf).cost, outcome.words[0]});
  Step& step = steps_.back();
  from.known.emplace_back(trigger, &step);
  if (outcome.broken) {
    return step;
  }

  const std::uint64_t receipt =
      trigger == Trigger::start ? 0
                                : std::uint64_t{1} << 7 * number(table.arrival_port(trigger)) % 64;
  step.to = &stage(from.position, outcome.next, from.receipts + receipt);
  for (std::size_t place = 0; place < outcome.sent; ++place) {
    const Letter letter = table.words().letters(step.sends)[place];
    const Channel channel = search_.ring.channel_from(from.position, port_in(letter));
    step.posts.emplace_back(
        receiver_of(channel),
        table.words().intern({on_port(without_port(letter), port_of(channel))}));
  }
  return step;
}

void LocalSteps::begin_pass() {
  for (Stage& each : stages_) {
    each.possible.clear();
  }
  for (Step& each : steps_) {
    each.is_possible = each.must_commute = false;
    each.checked = 0;
    each.relied_on_by.clear();
  }
  must_commute_.clear();
}

void LocalSteps::note_possible(Step& step) {
  if (!std::exchange(step.is_possible, true)) {
    step.from->possible.push_back(&step);
  }
}

void LocalSteps::note_taken_alone(Step& step) {
  if (!std::exchange(step.must_commute, true)) {
    must_commute_.push_back(&step);
  }
}

// The steps of the other orders count as possible only after a round with no failure. So one
// failure does not bring others that rest on orders which cannot happen.
bool LocalSteps::check_commuting() {
  std::vector<Step*> swapped;
  std::vector<Step*> failed;
  do {
    std::ranges::for_each(std::exchange(swapped, {}), [](Step* step) { note_possible(*step); });
    // The list grows meanwhile.
    for (std::size_t done = 0; done != must_commute_.size();) {
      Step& alone = *must_commute_[done++];
      while (alone.checked < alone.to->possible.size()) {
        search_.limits.throw_if_stopped();
        if (!check_next_swap(alone, swapped)) {
          failed.push_back(&alone);
          break;
        }
      }
    }
  } while (failed.empty() && !swapped.empty());
  std::ranges::for_each(failed, [](Step* step) { refute(*step); });
  return failed.empty();
}

bool LocalSteps::check_next_swap(Step& alone, std::vector<Step*>& swapped) {
  const Step& after = *alone.to->possible[alone.checked++];
  if (search_.steps.arrival_port(after.trigger) == search_.steps.arrival_port(alone.trigger)) {
    return true;  // It cannot overtake.
  }
  try {
    Step& before = step(*alone.from, after.trigger);
    if (before.to == nullptr) {
      return false;
    }
    Step& delayed = step(*before.to, alone.trigger);
    Words& words = search_.steps.words();
    const bool ends_alike = delayed.to == after.to && !delayed.is_refuted;
    const bool costs_alike = before.cost + delayed.cost == alone.cost + after.cost;
    const bool sends_alike = words.joined(before.sends, delayed.sends, true) ==
                             words.joined(alone.sends, after.sends, true);
    if (!ends_alike || !costs_alike || !sends_alike) {
      return false;
    }
    note_taken_alone(delayed);
    delayed.relied_on_by.push_back(&alone);
    for (Step* skipped : {&before, &delayed}) {
      if (!skipped->is_possible) {
        swapped.push_back(skipped);
      }
    }
    return true;
  } catch (const Error& error) {
    if (error.kind != ErrorKind::usage) {
      throw;
    }
    return false;  // That order may be one which cannot happen.
  }
}

void LocalSteps::refute(Step& step) {
  for (std::vector<Step*> pending{&step}; !pending.empty();) {
    Step& next = *pending.back();
    pending.pop_back();
    if (!std::exchange(next.is_refuted, true)) {
      pending.insert(pending.end(), next.relied_on_by.begin(), next.relied_on_by.end());
    }
  }
}

void LocalSteps::ask_for_possible_steps() {
  std::vector<Stage*> reached(numbered_.begin(), numbered_.begin() + std::ssize(search_.ring.ids));
  std::vector<bool> is_reached(stages_.size());
  for (std::size_t done = 0; done != reached.size();) {
    for (const Step* step : reached[done++]->possible) {
      leaves_.clear();
      search_.steps.find_leaves(step->from->local, step->trigger, search_.order, leaves_);
      if (!is_reached[step->to->number]) {
        is_reached[step->to->number] = true;
        reached.push_back(step->to);
      }
    }
  }
}

}  // namespace ringbound
