#include "trace/replay/lemma_watch.hpp"

#include <fmt/ranges.h>

#include "model/key.hpp"
#include "trace/replay/illegal.hpp"

namespace ringbound {
namespace {

void require_equivalence(const Ring& ring, const Classes& classes) {
  const auto view_from = [&](Position position, Port port) {
    const Channel channel = ring.channel_from(position, port);
    return std::tuple(ring.ids[number(position)], classes[number(receiver_of(channel))],
                      port_of(channel));
  };
  const std::vector<Position> twins = twins_of(classes);
  for (std::size_t index = 0; index < ring.size(); ++index) {
    for (const Port port : {Port::left, Port::right}) {
      if (view_from(position_at(index), port) != view_from(twins[index], port)) {
        refute(0, "the processes {} and {} are in one class, but are not equivalent", index,
               number(twins[index]));
      }
    }
  }
}

std::string process_key(const Execution& execution, Position position) {
  Key key(*execution.setup().algorithm);
  key.add_process(execution.process(position));
  return key.bytes();
}

}  // namespace

LemmaWatch::LemmaWatch(const Trace& trace, const Execution& execution) : execution_(execution) {
  if (!trace.in_rounds && trace.events.size() > 0) {
    refute(0, "a lemma check runs in rounds, but event 0 has no round");
  }
  if (trace.lemma == "order") {
    twins_ = twins_of(neighbourhoods_.emplace(trace.ring.ids).classes());
  } else if (trace.classes.size() == 1) {
    require_equivalence(trace.ring, trace.classes.front().of);
    twins_ = twins_of(trace.classes.front().of);
  } else {
    refute(0, "a symmetry check has one entry in `classes`, but this has {}", trace.classes.size());
  }
}

void LemmaWatch::follow(const TraceEvent& event, bool round_is_over) {
  if (parting_) {
    return;
  }
  Conduct& conduct = conducts_[event.process];
  stepped_.push_back(event.process);
  conduct.elects |= event.decision.elects;
  conduct.follows |= event.decision.follows.has_value();
  for (const TraceSend& send : event.sends) {
    round_is_active_ = true;
    ++conduct.sent.at(number(send.port));
    if (!neighbourhoods_) {
      conduct.details += fmt::format("{} {}", name_of(send.port), send.body);
    }
  }
  if (!neighbourhoods_ && !event.alarms.empty()) {
    conduct.details += fmt::format("{}", event.alarms);
  }
  if (round_is_over) {
    end_round(event);
  }
}

void LemmaWatch::end_round(const TraceEvent& last) {
  for (const Position position : stepped_) {
    const Position twin = twins_[number(position)];
    if (!act_alike(position, twin)) {
      report(std::min(position, twin), std::max(position, twin), last);
      return;
    }
  }
  if (std::exchange(round_is_active_, false) && neighbourhoods_ && !neighbourhoods_->all_differ()) {
    neighbourhoods_->widen();
    twins_ = twins_of(neighbourhoods_->classes());
  }
  conducts_.clear();
  stepped_.clear();
}

bool LemmaWatch::act_alike(Position first, Position second) const {
  const auto conduct_of = [&](Position position) {
    const auto found = conducts_.find(position);
    return found == conducts_.end() ? Conduct() : found->second;
  };
  return conduct_of(first) == conduct_of(second) &&
         (neighbourhoods_ || process_key(execution_, first) == process_key(execution_, second));
}

void LemmaWatch::report(Position first, Position second, const TraceEvent& last) {
  const std::string likeness =
      neighbourhoods_
          ? fmt::format("their {}-neighbourhoods are order-equivalent", neighbourhoods_->radius())
          : "they are equivalent";
  parting_ = {neighbourhoods_ ? ViolationKind::dissimilar : ViolationKind::asymmetry,
              fmt::format("in round {} the processes {} and {} part ways, though {}",
                          last.round.value_or(0), number(first), number(second), likeness),
              {first, second},
              last.index};
}

}  // namespace ringbound
