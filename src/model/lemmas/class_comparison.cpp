#include "model/lemmas/class_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ringbound {

ClassComparison::ClassComparison(const Execution& execution, const RoundLog& log,
                                 const Classes& classes)
    : execution_(execution),
      log_(log),
      twins_(twins_of(classes)),
      keys_(classes.size()),
      key_(*execution.setup().algorithm) {}

std::optional<Divergence> ClassComparison::compare(Round round) {
  for (const Position position : log_.stepped()) {
    const Position twin = twins_[number(position)];
    if (twin != position && key_of(position, round) != key_of(twin, round)) {
      return describe(std::min(position, twin), std::max(position, twin), round);
    }
  }
  return std::nullopt;
}

// The process's fields, and behind them what it did in the round.
void ClassComparison::write(Position position, abi::FieldWriter& writer) const {
  const Algorithm& algorithm = *execution_.setup().algorithm;
  const Process& process = execution_.process(position);
  const RoundEffects& effects = log_.of(position);
  algorithm.write_state(process.state, writer);
  writer.begin_record();
  writer.key("decision");
  process.write_decision(writer);
  writer.key("sends");
  writer.begin_list();
  for (const Send& send : effects.sends) {
    writer.begin_record();
    writer.key("port");
    writer.text(port_text(send.port, execution_.ring().is_graph()));
    writer.key("body");
    algorithm.write_message(send.body, writer);
    writer.end_record();
  }
  writer.end_list();
  writer.key("alarms");
  writer.begin_list();
  for (const Round due : effects.alarms) {
    writer.integer(false, due);
  }
  writer.end_list();
  writer.end_record();
}

const std::string& ClassComparison::key_of(Position position, Round round) {
  CachedKey& cached = keys_[number(position)];
  if (std::exchange(cached.round, round) != round) {
    key_.clear();
    write(position, key_);
    cached.bytes = key_.bytes();
  }
  return cached.bytes;
}

// All was equal before this round, so the cause lies in the two processes' own steps.
Divergence ClassComparison::describe(Position first, Position second, Round round) const {
  const bool coins_differ = log_.of(first).coins != log_.of(second).coins;
  const Difference difference =
      find_difference(std::bind_front(&ClassComparison::write, this, first),
                      std::bind_front(&ClassComparison::write, this, second));
  const std::string message = fmt::format(
      "in round {} {} and {} are equivalent, but differ in `{}` ({} against {}): {}", round,
      execution_.name_process(first), execution_.name_process(second), difference.field,
      difference.first, difference.second,
      coins_differ ? "they drew different coins" : "the algorithm keeps state outside its fields");
  return {{ViolationKind::asymmetry, message, {first, second}, execution_.counts().events - 1},
          round,
          coins_differ ? DivergenceCause::coin : DivergenceCause::hidden_state,
          difference};
}

}  // namespace ringbound
