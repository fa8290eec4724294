#include "adversary/pasting/leaf_comparison.hpp"

#include <algorithm>

namespace ringbound {

LeafComparison LeafComparison::at_size(std::size_t size) const {
  LeafComparison smaller(setup_, options_, size, limits_);
  smaller.setup_.rules.limit_messages_to(unlimited);  // That rule was set for the real ring.
  smaller.observed = observed;
  return smaller;
}

std::vector<Leaf> LeafComparison::leaves_from(const LeafSource& source, IdSet set) const {
  if (!source.plan) {
    return leaves_of(draw_from(set, share_ids(size_, source.sharing, options_.seed)));
  }
  std::vector<Leaf> leaves = source.plan->ring(size_).processes;
  const std::vector<RawId> ids = draw_from(set, ids_of(leaves));
  for (std::size_t index = 0; index < size_; ++index) {
    leaves[index].id = ids[index];
  }
  // Multiples of the golden ratio spread the cuts evenly, however many there are.
  const std::uint32_t share = source.turn * 0x9e3779b9U;
  std::rotate(leaves.begin(), leaves.begin() + (share * std::uint64_t{size_} >> 32), leaves.end());
  return leaves;
}

std::uint64_t LeafComparison::try_leaves(const LeafSource& source, IdSet set) {
  if (best_ && (!holds() || stopped_by != Stop::none)) {
    return 0;
  }
  Construction entry = construct(setup_, leaves_from(source, set),
                                 source.plan ? keeping_of_plans : Keeping::costlier, options_.seed,
                                 options_.budget, limits_);
  observed.add(entry.outcome.observed);
  if (std::ranges::find(id_sets_, set) == id_sets_.end()) {
    id_sets_.push_back(set);
  }
  if (best_ && !entry.found_fault() && limits_.stopped()) {
    stopped_by = limits_.reason();
    return 0;
  }
  const Counts counts = entry.outcome.counts;
  // A shuffle's luck does not carry over to the real ring, so on a smaller one it must win clearly.
  const bool may_be_luck = source.sharing == Sharing::shuffled && size_ != options_.size;
  if (!best_ || !entry.holds() ||
      (source.plan
           ? may_be_replaced_by(counts.sent)
           : counts.sent - (may_be_luck ? counts.sent / 10 : 0) > best_->outcome.counts.sent)) {
    best_ = std::move(entry);
    best_source_ = source;
  }
  return counts.events;
}

// On a smaller ring a plan wins a tie with a sharing, since it has been good at many sizes.
bool LeafComparison::may_be_replaced_by(std::uint64_t sent) const {
  const std::uint64_t most = best().outcome.counts.sent;
  return sent > most || (sent == most && size_ != options_.size && !best_source_.plan);
}

void LeafComparison::try_all_sharings() {
  for (const Sharing sharing : all_sharings) {
    try_leaves({sharing});
  }
}

void LeafComparison::try_other_id_sets() {
  const LeafSource source = best_source_;
  for (const IdSet set : all_id_sets) {
    if (set != IdSet::dense && observed.has(Feature::value) &&
        id_of_rank(options_.size, set, options_.size) <= setup_.max_id.value_or(largest_id)) {
      try_leaves(source, set);
    }
  }
}

Costliest LeafComparison::costliest() {
  Construction construction = std::move(best_).value();
  construction.outcome.observed = observed;
  Evaluation complete;
  if (stopped_by != Stop::none && construction.holds()) {
    const Outcome& outcome = construction.outcome;
    complete = {candidate_of(construction.tree),
                static_cast<const RunResult&>(outcome),
                {},
                outcome.counts.sent};
    construction.outcome.stopped_by = stopped_by;
  }
  const bool is_searched = best_source_.plan.has_value();
  return {std::move(construction),
          {is_searched ? std::nullopt : std::optional(best_source_.sharing), is_searched, size_,
           id_sets_},
          {},
          {},
          std::move(complete)};
}

}  // namespace ringbound
