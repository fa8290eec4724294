#include "trace/replay/round_claims.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/lemmas/active_rounds.hpp"
#include "model/lemmas/ring_profiles.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

// The classes may be numbered in any order, but with no number left out.
void require_same_classes(const Trace& trace, std::size_t entry, const Classes& found,
                          std::string_view relation) {
  const Classes& claimed = trace.classes[entry].of;
  const std::vector<Position> claimed_twins = twins_of(claimed);
  const std::vector<Position> twins = twins_of(found);
  for (std::size_t first = 0; first < found.size(); ++first) {
    for (const auto second : {number(claimed_twins[first]), number(twins[first])}) {
      if (const bool is_joined = claimed[first] == claimed[second];
          is_joined != (found[first] == found[second])) {
        refute(trace.events.size(),
               "classes[{}] says that the processes {} and {} are {}{}, but they are{}", entry,
               first, second, is_joined ? "" : "not ", relation, is_joined ? " not" : "");
      }
    }
  }
  if (std::ranges::max(claimed) != std::ranges::max(found)) {
    refute(trace.events.size(), "classes[{}] leaves out the number of a class", entry);
  }
}

void require_entry(const Trace& trace, const std::string& key, std::size_t index,
                   const Json& found) {
  require_same(trace.header->at(key)[index], found, fmt::format("{}[{}]", key, index),
               trace.events.size());
}

}  // namespace

void require_symmetry_classes(const Trace& trace, const Classes& classes) {
  if (trace.classes.size() > 1 || trace.bound || !trace.active_rounds.empty()) {
    refute(0, "a symmetry check has one entry in `classes`, and no `bound` or `active_rounds`");
  }
  if (!trace.classes.empty()) {
    require_entry(trace, "classes", 0, {{"from_round", 0}, {"radius", nullptr}});
    require_same_classes(trace, 0, classes, "equivalent");
  }
}

RoundClaims::RoundClaims(const Trace& trace)
    : trace_(trace), needed_(std::max(trace.classes.size(), trace.active_rounds.size()) + 2) {}

void RoundClaims::end_round(Round round, std::uint64_t sent) {
  if (sent != sent_before_ && active_.size() < needed_) {
    active_.push_back({round, sent - std::exchange(sent_before_, sent)});
  }
}

void RoundClaims::finish(const RunResult& run, const Limits& limits, Unchecked& unchecked) const {
  if (!trace_.classes.empty()) {
    require_classes(limits, unchecked);
  }
  if (trace_.bound || !trace_.active_rounds.empty()) {
    const Profile profile = measure_ring(trace_.ring.ids, limits).profile;
    require_active_rounds(profile, unchecked);
    require_bound(run, profile, unchecked);
  }
}

// The radius grows by one after each active round.
void RoundClaims::require_classes(const Limits& limits, Unchecked& unchecked) const {
  Neighbourhoods neighbourhoods(trace_.ring.ids);
  for (std::size_t radius = 0; radius < trace_.classes.size(); ++radius) {
    limits.throw_if_stopped();
    Json found{{"radius", radius}};
    if (radius == 0) {
      found["from_round"] = 0;
    } else {
      neighbourhoods.widen();
      if (has_happened(radius - 1, "classes.from_round", unchecked)) {
        found["from_round"] = count_json(active_[radius - 1].round + 1);
      }
    }
    require_entry(trace_, "classes", radius, found);
    require_same_classes(trace_, radius, neighbourhoods.classes(), "order-equivalent");
  }
  if (!neighbourhoods.all_differ()) {
    require_length("classes", trace_.classes.size(), active_.size() + 1);
  }
}

void RoundClaims::require_active_rounds(const Profile& profile, Unchecked& unchecked) const {
  const std::size_t listed = trace_.active_rounds.size();
  std::vector<std::uint64_t> smallest;
  for (const Plateau& plateau : profile) {
    smallest.resize(to_size(std::min<std::uint64_t>(listed, smallest.size() + plateau.radii)),
                    plateau.smallest_class);
  }
  smallest.resize(listed, 1);
  for (std::size_t index = 0; index < listed; ++index) {
    Json found{{"index", index + 1}, {"smallest_class", smallest[index]}};
    if (has_happened(index, "active_rounds", unchecked)) {
      found["round"] = count_json(active_[index].round);
      found["sent"] = active_[index].sent;
    }
    require_entry(trace_, "active_rounds", index, found);
  }
  if (listed > 0 && listed < ActiveRounds::kept_singly) {
    require_length("active_rounds", listed, active_.size());
  }
}

void RoundClaims::require_bound(const RunResult& run, const Profile& profile,
                                Unchecked& unchecked) const {
  if (!trace_.bound) {
    return;
  }
  const Counts& counts = run.counts;
  if (*trace_.bound != bound_of(profile)) {
    refute(counts.events, "bound is {}, but the ring's classes give {}", *trace_.bound,
           bound_of(profile));
  }
  if (!only_compares_ids(run.observed)) {
    refute(counts.events, "no bound applies, since the algorithm reads values or draws coins");
  }
  if (trace_.truncated) {
    unchecked["bound"] = "it is the ring's, but whether it is met rests on events that were cut";
  } else if (trace_.verdict == "holds" && counts.sent < *trace_.bound) {
    refute(counts.events, "the execution sends {} messages, short of the bound of {}", counts.sent,
           *trace_.bound);
  }
}

// `active_round` counts from 0.
bool RoundClaims::has_happened(std::size_t active_round, const std::string& key,
                               Unchecked& unchecked) const {
  if (active_round < active_.size()) {
    return true;
  }
  if (!trace_.truncated) {
    refute(trace_.events.size(), "{} needs active round {}, but the events have only {}", key,
           active_round + 1, active_.size());
  }
  unchecked[key] = past_the_cut;
  return false;
}

// A check that is ended by a round need not note that round.
void RoundClaims::require_length(const std::string& key, std::size_t listed,
                                 std::size_t due) const {
  if (listed + (trace_.verdict == "holds" ? 0 : 1) < due) {
    refute(trace_.events.size(), "{} ends after {} entries, but more rounds are active", key,
           listed);
  }
}

}  // namespace ringbound
