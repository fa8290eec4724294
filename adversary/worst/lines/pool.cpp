#include "adversary/worst/lines/pool.hpp"

#include <algorithm>
#include <set>

#include "adversary/worst/moves.hpp"

namespace ringbound {
namespace {

constexpr std::size_t lines_of_a_length = 4;
constexpr std::uint32_t trials_of_a_length = 24;
// These two bound the memory.
constexpr std::uint64_t most_processes_in_layouts = 1 << 22;
constexpr std::uint64_t most_processes_kept = 1 << 20;

// The lengths that come of cutting a line into equal parts from either end, and those again.
void add_lengths(std::uint32_t length, std::uint32_t parts, std::set<std::uint32_t>& lengths,
                 std::set<std::uint32_t>& cut) {
  if (length == 0 || !cut.insert(length).second) {
    return;
  }
  const std::uint32_t part = (length + parts - 1) / parts;
  for (std::uint32_t multiple = 0; multiple < length; multiple += part) {
    lengths.insert({std::max(multiple, 1U), length - multiple});
  }
  add_lengths(part, parts, lengths, cut);
  add_lengths(length % part, parts, lengths, cut);
}

std::uint32_t right_length(std::uint32_t length, std::uint32_t left, Pivot pivot) {
  return length - left - (pivot == Pivot::none ? 0 : 1);
}

}  // namespace

void LinePool::grow(Evaluator& evaluator, std::uint64_t work) {
  const std::uint64_t last_step = runner_.steps + work;
  try {
    while (runner_.steps < last_step && !evaluator.has_fault() && !has_given_up_) {
      if (to_do_.empty()) {
        begin_pass();
      }
      improve(to_do_.back(), evaluator.behaviour.timing_matters);
      to_do_.pop_back();
      if (to_do_.empty()) {
        close_longest(evaluator);
      }
    }
  } catch (const LinesGivenUp& end) {
    has_given_up_ = true;
    if (end.suspect) {
      evaluator.evaluate(end.suspect->closed(size_));
    }
  }
}

void LinePool::begin_pass() {
  if (parts_ == 1 ||
      (parts_ < size_ && std::uint64_t{2} * parts_ * size_ <= most_processes_in_layouts)) {
    parts_ *= 2;
  }
  std::set<std::uint32_t> lengths;
  std::set<std::uint32_t> cut;
  add_lengths(size_, parts_, lengths, cut);
  add_lengths(std::min(size_, parts_), parts_, lengths, cut);
  to_do_.assign(lengths.rbegin(), lengths.rend());
}

void LinePool::improve(std::uint32_t length, bool timing_matters) {
  if (length == 1) {
    Entry single{Layout(Ranks{0})};
    line_of(single);
    single.cost = runner_.added_cost();
    by_length_.try_emplace(1, Entries{std::make_shared<Entry>(std::move(single))});
    return;
  }
  for (std::uint32_t trial = 0; trial < trials_of_a_length; ++trial) {
    forget_runs_if_many();
    Recipe recipe = propose(length, timing_matters);
    if (!fit(recipe, length)) {
      recipe.joint.pivot = Pivot::none;
    }
    if (fit(recipe, length)) {
      try_recipe(recipe, length);
    }
  }
}

// Mostly what has served for a length nearby, as it is or with one change.
LinePool::Recipe LinePool::propose(std::uint32_t length, bool timing_matters) {
  auto near = by_length_.upper_bound(random_.below(4) == 0 ? (length + 1) / 2 : length);
  for (std::uint64_t back = of_any_scale(7U, random_); back > 0 && near != by_length_.begin();
       --back) {
    --near;
  }
  const auto& [other_length, entries] = *near;
  Recipe recipe = pick(entries)->recipe;
  if (other_length == 1 || random_.below(6) == 0) {
    recipe = {length / 2};
    for (int change = 0; change < 4; ++change) {
      vary(recipe, length, timing_matters);
    }
    return recipe;
  }
  if (random_.below(3) == 0) {
    recipe.left = static_cast<std::uint32_t>(std::uint64_t{recipe.left} * length / other_length);
  } else if (2 * recipe.left > other_length) {
    recipe.left += length - other_length;
  }
  if (other_length == length || random_.below(2) == 0) {
    vary(recipe, length, timing_matters);
  }
  return recipe;
}

void LinePool::vary(Recipe& recipe, std::uint32_t length, bool timing_matters) {
  Joint& joint = recipe.joint;
  switch (random_.below(timing_matters ? 7 : 5)) {
    case 0: {
      const std::uint32_t shorter = of_any_scale(length / 2, random_);
      recipe.left = random_.below(2) == 0 ? shorter : length - shorter;
      break;
    }
    case 1: {
      const std::uint32_t shift = of_any_scale(length / 8 + 1, random_);
      recipe.left += random_.below(2) == 0 ? shift : -std::min(shift, recipe.left);
      break;
    }
    case 2:
      joint.pivot = static_cast<Pivot>(random_.below(3));
      break;
    case 3:
      joint.preference = static_cast<Preference>(random_.below(preferences));
      joint.exceptions = 0;
      break;
    case 4:
      joint.exceptions ^= std::uint64_t{1} << random_.below(std::clamp(recipe.decisions, 4U, 64U));
      break;
    default:
      std::ranges::generate(joint.stages, [&] { return random_.below(4); });
  }
}

// Moves the split to the nearest one for which the pool has both parts, if there is any.
bool LinePool::fit(Recipe& recipe, std::uint32_t length) const {
  const auto fits = [&](std::uint32_t left) {
    return left < length && by_length_.contains(right_length(length, left, recipe.joint.pivot));
  };
  auto longer = by_length_.lower_bound(std::min(recipe.left, length));
  auto shorter = std::make_reverse_iterator(longer);
  while (true) {
    const bool has_longer = longer != by_length_.end() && longer->first < length;
    const bool has_shorter = shorter != by_length_.rend();
    if (!has_longer && !has_shorter) {
      return false;
    }
    const bool takes_longer =
        has_longer && (!has_shorter || longer->first - recipe.left <= recipe.left - shorter->first);
    if (const std::uint32_t left = takes_longer ? (longer++)->first : (shorter++)->first;
        fits(left)) {
      recipe.left = left;
      return true;
    }
  }
}

void LinePool::try_recipe(Recipe recipe, std::uint32_t length) {
  const std::shared_ptr<Entry> left = pick(by_length_.at(recipe.left));
  const std::shared_ptr<Entry> right =
      pick(by_length_.at(right_length(length, recipe.left, recipe.joint.pivot)));
  const bool left_is_longer = left->layout.length() >= right->layout.length();
  const QuietLine& longer = line_of(left_is_longer ? *left : *right);
  Entry& shorter_entry = left_is_longer ? *right : *left;
  const QuietLine& shorter = line_of(shorter_entry).shares_ids_with(longer)
                                 ? spare_of(shorter_entry)
                                 : line_of(shorter_entry);
  const LinePart left_part{left->layout, left_is_longer ? longer : shorter};
  const LinePart right_part{right->layout, left_is_longer ? shorter : longer};
  runner_.try_paste(left_part, right_part, recipe.joint);
  runner_.steps += 8;  // For all that goes with a trial, even if nothing is delivered.

  const std::uint64_t cost = left->cost + right->cost + runner_.added_cost();
  const Ends ends{left_part.line.waiting[0].size() + runner_.added_waiting(Port::left),
                  right_part.line.waiting[1].size() + runner_.added_waiting(Port::right)};
  Entries& entries = by_length_[length];
  auto rival = std::ranges::find(entries, ends, &Entry::ends);
  if (rival == entries.end() && entries.size() == lines_of_a_length) {
    --rival;
  }
  // An equal line replaces the old one now and then, since their insides differ.
  if (rival != entries.end() && cost + (random_.below(8) == 0 ? 1 : 0) <= (*rival)->cost) {
    return;
  }
  if (rival != entries.end()) {
    entries.erase(rival);
  }
  recipe.decisions = runner_.decisions();
  runner_.steps += length / 2;
  entries.insert(
      std::ranges::lower_bound(entries, cost, std::greater<>(), &Entry::cost),
      std::make_shared<Entry>(Entry{runner_.pasted(left->layout, right->layout, recipe.joint), cost,
                                    ends, recipe, left_is_longer ? left : right,
                                    left_is_longer ? 0 : length - right->layout.length()}));
}

const std::shared_ptr<LinePool::Entry>& LinePool::pick(const Entries& entries) {
  return entries[random_.below(2) == 0 ? 0 : random_.below(entries.size())];
}

const QuietLine& LinePool::line_of(Entry& entry) {
  if (!entry.line) {
    const std::shared_ptr<Entry> part = entry.longer_part.lock();
    entry.line = part && part->line ? runner_.run(entry.layout, &*part->line, entry.longer_part_at)
                                    : runner_.run(entry.layout);
    processes_kept_ += entry.layout.length();
  }
  return *entry.line;
}

const QuietLine& LinePool::spare_of(Entry& entry) {
  if (!entry.spare) {
    entry.spare = runner_.run(entry.layout);
    processes_kept_ += entry.layout.length();
  }
  return *entry.spare;
}

void LinePool::forget_runs_if_many() {
  if (processes_kept_ <= std::max<std::uint64_t>(most_processes_kept, std::uint64_t{4} * size_)) {
    return;
  }
  processes_kept_ = 0;
  for (auto& [length, entries] : by_length_) {
    for (const std::shared_ptr<Entry>& entry : entries) {
      entry->line.reset();
      entry->spare.reset();
    }
  }
}

void LinePool::close_longest(Evaluator& evaluator) {
  const std::uint64_t before = evaluator.steps;
  for (const std::shared_ptr<Entry>& entry : by_length_.at(size_)) {
    const auto way = static_cast<std::uint8_t>(random_.below(3));
    if (!evaluator.has_fault()) {
      evaluator.evaluate_both_ways(entry->layout.closed(size_, {1, way}));
    }
  }
  runner_.steps += evaluator.steps - before;
}

}  // namespace ringbound
