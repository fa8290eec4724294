// Forwards on all cores, for a search in which every cycle sends. Each configuration carries the
// fewest and most messages on the ways to it that are known, and is expanded again whenever that
// range widens. If this comes to an end, no cycle exists, since one would raise the most for ever,
// and the final configurations have the true figures. ProgressRanks makes a second expansion rare.
#pragma once

#include <atomic>
#include <optional>

#include "explorer/explicit/progress_ranks.hpp"
#include "explorer/explicit/waves.hpp"

namespace ringbound {

template <NextState System>
class SearchByRank {
 public:
  SearchByRank(const Search& search, System& system)
      : search_(search),
        space_(system, {}, search.limits),
        waves_(system, space_),
        ranks_(system.cells()) {
    fit_ranges();
    widen(State{0}, Range::of(0, 0), own_);
  }

  // Gives nothing if too much work is done twice, as with a cycle. Past `most_states` it is cut,
  // and may be called again. It gives no script.
  std::optional<Finding> run(std::uint64_t most_states) {
    for (Counts counts = take_pending(); !pending_.empty(); counts = take_pending()) {
      if (counts.has_overflowed || counts.expanded > 2 * counts.states ||
          counts.postponed > 32 * counts.states) {
        return std::nullopt;
      }
      if (counts.states > most_states) {
        std::swap(pending_, own_.pending);
        return Finding{.is_cut = true};
      }
      ranks_.update();
      for (std::size_t first = 0; first < pending_.size(); first += Shared::size) {
        expand(std::span(pending_).subspan(first, std::min(Shared::size, pending_.size() - first)));
        if (fails_) {
          return Finding{.fails = true, .states = counts.states};
        }
      }
    }
    return conclude(take_pending());
  }

 private:
  using Index = typename System::Index;

  // All zero for a state that has not been reached, and widening only raises the two numbers.
  struct alignas(4) Range {
    static constexpr std::uint32_t limit = (1 << 15) - 1;

    std::uint32_t limit_less_least : 16;
    std::uint32_t most : 15;
    std::uint32_t is_pending : 1;

    static Range of(std::uint32_t least, std::uint32_t most) {
      return {(limit - least) & limit, most & limit, 1};
    }
    std::uint32_t least() const { return limit - limit_less_least; }
  };
  struct Counts {
    std::uint64_t states = 0;
    std::uint64_t expanded = 0;
    std::uint64_t postponed = 0;
    bool has_overflowed = false;
  };
  struct Notes {
    Counts counts;
    std::int64_t lowest_postponed = std::numeric_limits<std::int64_t>::max();
    std::vector<State> pending;
    std::vector<State> due;
  };
  using Shared = Waves<System, Notes>;

  // Also moves on to the next rank.
  Counts take_pending() {
    const std::uint64_t expanded_before = total_.expanded;
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    pending_.clear();
    const auto take = [&](Notes& notes) {
      const Counts counts = std::exchange(notes.counts, {});
      total_ = {total_.states + counts.states, total_.expanded + counts.expanded,
                total_.postponed + counts.postponed,
                total_.has_overflowed || counts.has_overflowed};
      lowest = std::min(lowest, std::exchange(notes.lowest_postponed, Notes().lowest_postponed));
      pending_.insert(pending_.end(), notes.pending.begin(), notes.pending.end());
      notes.pending.clear();
    };
    take(own_);
    std::ranges::for_each(waves_.workers, take);
    const bool was_idle = total_.expanded == expanded_before && lowest != Notes().lowest_postponed;
    rank_ = was_idle ? lowest : rank_ + 1;
    return total_;
  }

  void expand(std::span<const State> wave) {
    const std::uint64_t before = space_.store.end();
    if (wave.size() < Shared::least_shared) {
      learn_and_expand(take_due(wave, own_));
    } else {
      search_.throw_if_stopped();
      waves_.make_room(wave);
      fit_ranges();
      const auto work = [&](std::span<const State> part, typename Shared::Worker& worker) {
        waves_.expand_known(take_due(part, worker), worker, true, [&] {
          spread(worker.listed, worker.successors, worker.cursor.states(), worker);
          worker.found.clear();
        });
      };
      waves_.share(wave, work, [&](std::span<const State> states) { learn_and_expand(states); });
    }
    search_.limits.add_work(space_.store.end() - before);
  }

  // Those of a higher rank stay pending.
  std::span<const State> take_due(std::span<const State> states, Notes& notes) {
    notes.due.clear();
    for (const State state : states) {
      const std::int64_t rank = ranks_.of(std::span(space_.record(state), search_.ring.size()));
      (rank <= rank_ ? notes.due : notes.pending).push_back(state);
      notes.lowest_postponed = std::min(notes.lowest_postponed, rank);
    }
    notes.counts.expanded += notes.due.size();
    notes.counts.postponed += states.size() - notes.due.size();
    return notes.due;
  }

  void learn_and_expand(std::span<const State> states) {
    for (auto state = states.begin(); state != states.end() && !fails_; ++state) {
      search_.throw_if_stopped();
      const Expansion expansion = space_.expand(*state);
      fails_ = expansion == Expansion::fails;
      if (expansion == Expansion::ends) {
        ends_.push_back(*state);  // It stays pending, so it does not come again.
      } else if (!fails_) {
        const std::span<const State> targets = space_.insert_listed(found_);
        found_.clear();
        fit_ranges();
        const typename Shared::Listed source{*state, space_.origin(*state).sent, targets.size()};
        spread({&source, 1}, space_.listed, targets, own_);
      }
    }
  }

  void spread(std::span<const typename Shared::Listed> sources, const Successors<Index>& successors,
              std::span<const State> targets, Notes& notes) {
    for (const State target : targets) {
      __builtin_prefetch(&ranges_[number(target)]);
    }
    std::size_t index = 0;
    for (const auto& source : sources) {
      const Range range = take_range(source.state);
      for (; index < source.end; ++index) {
        const std::uint32_t sent = space_.layout.sent(successors[index]) - source.sent;
        if (sent >= Range::limit - range.most) [[unlikely]] {
          notes.counts.has_overflowed = true;
        } else {
          widen(targets[index], Range::of(range.least() + sent, range.most + sent), notes);
        }
      }
    }
  }

  // From here on, whoever widens it must make it pending again.
  Range take_range(State state) {
    const std::atomic_ref slot(ranges_[number(state)]);
    Range seen = slot.load(std::memory_order_relaxed);
    while (!slot.compare_exchange_weak(seen, {seen.limit_less_least, seen.most, 0})) {
    }
    return seen;
  }

  void widen(State state, Range way, Notes& notes) {
    const std::atomic_ref slot(ranges_[number(state)]);
    for (Range seen = slot.load(std::memory_order_relaxed);
         way.limit_less_least > seen.limit_less_least || way.most > seen.most;) {
      const Range wider{std::max<std::uint32_t>(way.limit_less_least, seen.limit_less_least),
                        std::max<std::uint32_t>(way.most, seen.most), 1};
      if (slot.compare_exchange_weak(seen, wider)) {
        notes.counts.states += seen.limit_less_least == 0 ? 1 : 0;
        if (seen.is_pending == 0) {
          notes.pending.push_back(state);
        }
        return;
      }
    }
  }

  void fit_ranges() {
    const std::size_t capacity = space_.store.end() + space_.store.room();
    if (capacity > range_count_) {
      search_.limits.reserve((capacity - range_count_) * sizeof(Range));
      ranges_.resize(capacity);
      std::fill(&ranges_[range_count_], ranges_.data() + capacity, Range{});
      range_count_ = capacity;
    }
  }

  std::optional<Finding> conclude(Counts counts) const {
    Finding found{.states = counts.states};
    for (const State end : ends_) {
      found.cost.add({ranges_[number(end)].least(), ranges_[number(end)].most});
    }
    found.fails = !search_.rules().allow_messages(found.cost.most);
    return counts.has_overflowed ? std::nullopt : std::optional(found);
  }

  const Search& search_;
  StateSpace<System> space_;
  Shared waves_;
  ProgressRanks ranks_;
  std::int64_t rank_ = 0;  // States up to this one are due.
  std::size_t range_count_ = 0;
  LargeArray<Range> ranges_{1};  // By state.
  std::vector<State> pending_;
  std::vector<State> ends_;
  std::vector<State> found_;
  Notes own_;
  Counts total_;
  bool fails_ = false;
};

}  // namespace ringbound
