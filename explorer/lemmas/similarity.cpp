#include "explorer/lemmas/similarity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ringbound {
namespace {

// All that similarity looks at, for one process in one round.
struct Conduct {
  std::array<std::uint32_t, 2> sent{};  // By port.
  bool is_elected = false;
  bool follows = false;

  bool operator==(const Conduct&) const = default;
};

Conduct conduct_of(const WatchedRounds& rounds, Position position) {
  const Deeds& deeds = rounds.deeds(position);
  Conduct conduct;
  for (const Send& send : deeds.sends) {
    ++conduct.sent[number(send.port)];
  }
  if (deeds.decided) {
    conduct.is_elected = rounds.execution().process(position).is_leader();
    conduct.follows = !conduct.is_elected;
  }
  return conduct;
}

std::string conduct_text(const Conduct& conduct) {
  std::vector<std::string> parts;
  for (const Port port : {Port::left, Port::right}) {
    if (const std::uint32_t sent = conduct.sent[number(port)]; sent != 0) {
      parts.push_back(fmt::format("sends {} to the {}", sent, name_of(port)));
    }
  }
  if (conduct.is_elected || conduct.follows) {
    parts.emplace_back(conduct.is_elected ? "is elected" : "follows");
  }
  return parts.empty() ? "neither sends nor decides" : fmt::to_string(fmt::join(parts, " and "));
}

// The process's fields, and behind them the id that it follows.
void write_whole_state(const WatchedRounds& rounds, Position position, abi::FieldWriter& writer) {
  const Process& process = rounds.execution().process(position);
  rounds.execution().setup().algorithm->write_state(process.state, writer);
  if (process.decision != RawId::unset) {
    writer.begin_record();
    writer.key("decision");
    writer.id(process.decision);
    writer.end_record();
  }
}

void report_parting(OrderRun& run, Dissimilarity dissimilarity, const Execution& execution,
                    std::string_view what) {
  constexpr std::array causes{"draws coins", "reads the values of ids",
                              "keeps state outside its fields"};
  std::vector<Position> processes{dissimilarity.first.process};
  if (dissimilarity.radius) {
    processes.push_back(dissimilarity.second.process);
  }
  run.violation = {ViolationKind::dissimilar,
                   fmt::format("in round {} {}: the algorithm {}", dissimilarity.round, what,
                               causes.at(number(dissimilarity.cause))),
                   processes, execution.counts().events - 1};
  run.dissimilarity = std::move(dissimilarity);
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

RingComparison::RingComparison(const WatchedRounds& original)
    : original_(original), key_(*original.execution().setup().algorithm) {}

void RingComparison::add(const WatchedRounds& copy) {
  const Execution& execution = copy.execution();
  copies_.push_back({copy, RenamingKey(*execution.setup().algorithm, execution.ring().ids,
                                       original_.execution().ring().ids)});
}

bool RingComparison::parts(Round round, OrderRun& run) {
  for (const Position position : original_.stepped()) {
    write_original(position);
    for (Copy& copy : copies_) {
      if (differs(copy, position)) {
        describe(copy, position, round, run);
        return true;
      }
    }
  }
  for (Copy& copy : copies_) {
    for (const Position position : copy.rounds.stepped()) {
      if (original_.deeds(position).stepped) {
        continue;
      }
      write_original(position);
      if (differs(copy, position)) {
        describe(copy, position, round, run);
        return true;
      }
    }
  }
  return false;
}

void RingComparison::write_original(Position position) {
  key_.clear();
  write_whole_state(original_, position, key_);
}

bool RingComparison::differs(Copy& copy, Position position) const {
  copy.key.clear();
  write_whole_state(copy.rounds, position, copy.key);
  return copy.key.bytes() != key_.bytes() ||
         conduct_of(copy.rounds, position) != conduct_of(original_, position);
}

// The two executions have the same coins, so those are not the cause.
void RingComparison::describe(const Copy& copy, Position position, Round round,
                              OrderRun& run) const {
  const Execution& execution = original_.execution();
  const bool reads_values = execution.observed().has(Feature::value) ||
                            copy.rounds.execution().observed().has(Feature::value);
  Dissimilarity found{.round = round,
                      .first = {execution.ring().ids, position},
                      .second = {copy.rounds.execution().ring().ids, position},
                      .cause = reads_values ? Cause::value : Cause::hidden_state};
  std::string first = conduct_text(conduct_of(original_, position));
  std::string second = conduct_text(conduct_of(copy.rounds, position));
  if (first == second) {
    found.difference =
        find_difference(std::bind_front(write_whole_state, std::cref(original_), position),
                        std::bind_front(write_whole_state, std::cref(copy.rounds), position),
                        [&](RawId id) { return copy.key.rename(id); });
    first = fmt::format("has {} in `{}`", found.difference->first, found.difference->field);
    second = found.difference->second;
  }
  report_parting(run, std::move(found), execution,
                 fmt::format("process {} {} on one ring, but {} on an order-equivalent one",
                             number(position), first, second));
}

NeighbourhoodComparison::NeighbourhoodComparison(const WatchedRounds& rounds)
    : rounds_(rounds),
      neighbourhoods_(rounds.execution().ring().ids),
      twins_(twins_of(neighbourhoods_.classes())) {}

bool NeighbourhoodComparison::parts(Round round, OrderRun& run) {
  const std::uint64_t sent = rounds_.execution().counts().sent;
  const bool is_active = sent != sent_before_;
  if (is_active) {
    run.active_rounds.add(round, neighbourhoods_.smallest_class(),
                          sent - std::exchange(sent_before_, sent));
  }
  if (neighbourhoods_.all_differ()) {
    return false;
  }
  for (const Position position : rounds_.stepped()) {
    const Position twin = twins_[number(position)];
    if (conduct_of(rounds_, position) != conduct_of(rounds_, twin)) {
      describe(std::min(position, twin), std::max(position, twin), round, run);
      return true;
    }
  }
  if (is_active) {
    neighbourhoods_.widen();
    twins_ = twins_of(neighbourhoods_.classes());
  }
  return false;
}

void NeighbourhoodComparison::describe(Position first, Position second, Round round,
                                       OrderRun& run) const {
  const Execution& execution = rounds_.execution();
  const std::uint64_t radius = neighbourhoods_.radius();
  Dissimilarity found{round, radius,
                      Stretch{neighbourhood(execution.ring().ids, first, radius), first},
                      Stretch{neighbourhood(execution.ring().ids, second, radius), second}};
  if (!only_compares_ids(execution.observed())) {
    found.cause = execution.observed().has(Feature::value) ? Cause::value : Cause::coin;
  }
  report_parting(run, std::move(found), execution,
                 fmt::format("process {} {}, but process {} {}, though their {}-neighbourhoods are "
                             "order-equivalent",
                             number(first), conduct_text(conduct_of(rounds_, first)),
                             number(second), conduct_text(conduct_of(rounds_, second)), radius));
}

}  // namespace ringbound
