#include "model/lemmas/similarity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace ringbound {
namespace {

// All that similarity looks at, for one process in one round.
struct Behaviour {
  std::array<std::uint32_t, 2> sent{};  // By port.
  bool is_elected = false;
  bool follows = false;
  bool loses = false;

  bool operator==(const Behaviour&) const = default;
};

Behaviour behaviour_of(const Execution& execution, const RoundLog& log, Position position) {
  const RoundEffects& effects = log.of(position);
  Behaviour behaviour{.loses = effects.lost};
  for (const Send& send : effects.sends) {
    ++behaviour.sent[number(send.port)];
  }
  if (effects.decided) {
    behaviour.is_elected = execution.process(position).is_leader();
    behaviour.follows = !behaviour.is_elected;
  }
  return behaviour;
}

Behaviour behaviour_of(const RoundByRound& rounds, Position position) {
  return behaviour_of(rounds.execution(), rounds.log(), position);
}

std::string behaviour_text(const Behaviour& behaviour) {
  std::vector<std::string> parts;
  for (const Port port : {Port::left, Port::right}) {
    if (const std::uint32_t sent = behaviour.sent[number(port)]; sent != 0) {
      parts.push_back(fmt::format("sends {} to the {}", sent, name_of(port)));
    }
  }
  if (behaviour.loses) {
    parts.emplace_back("loses");
  }
  if (behaviour.is_elected || behaviour.follows) {
    parts.emplace_back(behaviour.is_elected ? "is elected" : "follows");
  }
  return parts.empty() ? "neither sends nor decides" : fmt::to_string(fmt::join(parts, " and "));
}

// The process's fields, and behind them the id that it follows.
void write_whole_state(const RoundByRound& rounds, Position position, abi::FieldWriter& writer) {
  const Process& process = rounds.execution().process(position);
  rounds.execution().setup().algorithm->write_state(process.state, writer);
  if (process.decision != RawId::unset || process.has_lost) {
    writer.begin_record();
    writer.key("decision");
    process.write_decision(writer);
    writer.end_record();
  }
}

Violation dissimilar(const Divergence& found, std::string_view what,
                     std::vector<Position> processes, const Execution& execution) {
  constexpr std::array causes{"draws coins", "reads the values of ids",
                              "keeps state outside its fields"};
  return {ViolationKind::dissimilar,
          fmt::format("in round {} {}: the algorithm {}", found.round, what,
                      causes.at(number(found.cause))),
          std::move(processes), execution.counts().events - 1};
}

}  // namespace

RenamingKey::RenamingKey(const Algorithm& algorithm, std::span<const RawId> ids,
                         std::span<const RawId> original_ids)
    : Key(algorithm), originals_(ids.size()) {
  for (std::size_t index = 0; index < ids.size(); ++index) {
    originals_[index] = {ids[index], original_ids[index]};
  }
  std::ranges::sort(originals_);
}

RawId RenamingKey::rename(RawId id) const {
  const auto found = std::ranges::lower_bound(originals_, std::pair{id, RawId{0}});
  if (found != originals_.end() && found->first == id) {
    return found->second;
  }
  // An id from outside the ring must equal none of the original's. An unset one stays as it is.
  return RawId{number(id) | abi::symbol_bit};
}

RingComparison::RingComparison(const RoundByRound& original)
    : original_(original), key_(*original.execution().setup().algorithm) {}

void RingComparison::add(const RoundByRound& copy) {
  const Execution& execution = copy.execution();
  copies_.push_back({copy, RenamingKey(*execution.setup().algorithm, execution.ring().ids,
                                       original_.execution().ring().ids)});
}

std::optional<Divergence> RingComparison::compare(Round round) {
  for (const Position position : original_.log().stepped()) {
    write_original(position);
    for (Copy& copy : copies_) {
      if (differs(copy, position)) {
        return describe(copy, position, round);
      }
    }
  }
  for (Copy& copy : copies_) {
    for (const Position position : copy.rounds.log().stepped()) {
      if (original_.log().of(position).stepped) {
        continue;
      }
      write_original(position);
      if (differs(copy, position)) {
        return describe(copy, position, round);
      }
    }
  }
  return std::nullopt;
}

void RingComparison::write_original(Position position) {
  key_.clear();
  write_whole_state(original_, position, key_);
}

bool RingComparison::differs(Copy& copy, Position position) const {
  copy.key.clear();
  write_whole_state(copy.rounds, position, copy.key);
  return copy.key.bytes() != key_.bytes() ||
         behaviour_of(copy.rounds, position) != behaviour_of(original_, position);
}

// The two executions have the same coins, so those are not the cause.
Divergence RingComparison::describe(const Copy& copy, Position position, Round round) const {
  const Execution& execution = original_.execution();
  const bool reads_values = execution.observed().has(Feature::value) ||
                            copy.rounds.execution().observed().has(Feature::value);
  Divergence found{.round = round,
                   .cause = reads_values ? DivergenceCause::value : DivergenceCause::hidden_state,
                   .stretches = {execution.ring().ids, copy.rounds.execution().ring().ids}};
  std::string first = behaviour_text(behaviour_of(original_, position));
  std::string second = behaviour_text(behaviour_of(copy.rounds, position));
  if (first == second) {
    found.difference =
        find_difference(std::bind_front(write_whole_state, std::cref(original_), position),
                        std::bind_front(write_whole_state, std::cref(copy.rounds), position),
                        [&](RawId id) { return copy.key.rename(id); });
    first = fmt::format("has {} in `{}`", found.difference->first, found.difference->field);
    second = found.difference->second;
  }
  const std::string what = fmt::format("{} {} on one ring, but {} on an order-equivalent one",
                                       execution.name_process(position), first, second);
  found.violation = dissimilar(found, what, {position}, execution);
  return found;
}

NeighbourhoodComparison::NeighbourhoodComparison(const Execution& execution, const RoundLog& log)
    : execution_(execution),
      log_(log),
      neighbourhoods_(execution.ring().ids),
      twins_(twins_of(neighbourhoods_.classes())) {}

std::optional<Divergence> NeighbourhoodComparison::compare(Round round) {
  const std::uint64_t sent = execution_.counts().sent;
  const bool is_active = sent != sent_before_;
  if (is_active) {
    active_rounds_.add(round, neighbourhoods_.smallest_class(),
                       sent - std::exchange(sent_before_, sent), execution_.counts().events);
  }
  if (neighbourhoods_.all_differ()) {
    return std::nullopt;
  }
  for (const Position position : log_.stepped()) {
    const Position twin = twins_[number(position)];
    if (behaviour_of(execution_, log_, position) != behaviour_of(execution_, log_, twin)) {
      return describe(std::min(position, twin), std::max(position, twin), round);
    }
  }
  if (is_active) {
    neighbourhoods_.widen();
    twins_ = twins_of(neighbourhoods_.classes());
  }
  return std::nullopt;
}

Divergence NeighbourhoodComparison::describe(Position first, Position second, Round round) const {
  const std::vector<RawId>& ids = execution_.ring().ids;
  const std::uint64_t radius = neighbourhoods_.radius();
  Divergence found{
      .round = round,
      .stretches = {neighbourhood(ids, first, radius), neighbourhood(ids, second, radius)},
      .radius = radius};
  if (const Features observed = execution_.observed(); !only_compares_ids(observed)) {
    found.cause = observed.has(Feature::value) ? DivergenceCause::value : DivergenceCause::coin;
  }
  const std::string what = fmt::format(
      "{} {}, but {} {}, though their {}-neighbourhoods are order-equivalent",
      execution_.name_process(first), behaviour_text(behaviour_of(execution_, log_, first)),
      execution_.name_process(second), behaviour_text(behaviour_of(execution_, log_, second)),
      radius);
  found.violation = dissimilar(found, what, {first, second}, execution_);
  return found;
}

}  // namespace ringbound
