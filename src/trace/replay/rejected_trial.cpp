#include "trace/replay/rejected_trial.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "model/pasting_bound.hpp"
#include "model/schedules/run.hpp"
#include "support/platform.hpp"
#include "trace/event_json.hpp"
#include "trace/field.hpp"

namespace ringbound {
namespace {

// The line as a ring of its own, in which the edge between the halves is the open one. Messages are
// delivered oldest first. Positions and channels count from the line's first process.
class RejectedTrial {
 public:
  RejectedTrial(const TracePaste& paste, const AsynchronousExecution& model)
      : paste_(paste),
        execution_(model.execution()),
        line_{std::vector<RawId>(to_size(paste.length))},
        stepper_(execution_.setup(), execution_.ring().size(), coins_) {
    for (const auto& [end, port] : {std::pair(position_at(paste.length - 1), Port::right),
                                    std::pair(Position{}, Port::left)}) {
      const auto& waiting = model.in_flight()[execution_.ring().channel_from(in_ring(end), port)];
      for (std::size_t place = 0; place < waiting.size(); ++place) {
        in_flight_.push(
            {waiting[place].body, waiting[place].number, line_.channel_from(end, port)});
      }
    }
  }

  bool quiescent() const { return in_flight_.empty(); }
  bool has_drawn_coins() const { return stepper_.observed().has(Feature::coin); }
  const TrialCounts& counts() const { return counts_; }

  // Writes the event to `text`, unless that is null.
  void step(std::span<const std::uint64_t> coins, std::string* text) {
    const Envelope envelope = in_flight_.pop();
    const Position receiver = receiver_of(envelope.channel);
    Process& process = copy_of(in_ring(receiver));
    coins_.load(coins);
    stepper_.step(process, in_ring(receiver),
                  {Handler::receive, port_of(envelope.channel), &envelope.body});
    ++counts_.delivered;
    if (text != nullptr) {
      append_event(*text, *execution_.setup().algorithm,
                   {ActionKind::deliver, in_ring(receiver), &envelope, std::nullopt,
                    stepper_.sends(), next_number(), stepper_.effects(), process});
    }
    for (Send& send : stepper_.sends()) {
      const Channel channel = line_.channel_from(receiver, send.port);
      if (number(paste_.first) + number(line_.edge_of(channel)) != number(paste_.edge)) {
        in_flight_.push({std::move(send.body), next_number(), channel});
      }
      ++counts_.sent;
    }
  }

 private:
  Position in_ring(Position position) const {
    return position_at(number(paste_.first) + number(position));
  }
  MessageNumber next_number() const {
    return MessageNumber{execution_.counts().sent + counts_.sent};
  }

  Process& copy_of(Position position) {
    const auto [copy, is_new] = copies_.try_emplace(position, execution_.process(position));
    if (is_new) {
      ++counts_.arc.at(number(position) > number(paste_.edge) ? 0 : 1);
    }
    return copy->second;
  }

  const TracePaste& paste_;
  const Execution& execution_;
  Ring line_;
  RecordedCoins coins_;
  Stepper stepper_;
  std::map<Position, Process> copies_;
  Fifo<Envelope> in_flight_;
  TrialCounts counts_;
};

void take_recorded_step(RejectedTrial& trial, const Field& event, const std::string& path,
                        std::uint64_t now) {
  std::vector<std::uint64_t> coins;
  event.each("coins", [&](const Field& coin) { coins.push_back(coin.count()); });
  std::string text;
  trial.step(coins, &text);
  const auto found = nlohmann::json::parse(text);
  for (const char* key : {"kind", "process", "round", "message", "woken", "coins", "alarms",
                          "sends", "state", "decision", "leader"}) {
    if (event.json().value(key, nlohmann::json()) != found.value(key, nlohmann::json())) {
      refute(now, "{}.events[{}].{} is not what that trial does", path,
             trial.counts().delivered - 1, key);
    }
  }
}

}  // namespace

void require_rejected_trial(const Trace& trace, std::size_t paste,
                            const AsynchronousExecution& model, Limits& limits,
                            Unchecked& unchecked) {
  const Field claim(trace.header->at("pastes")[paste]);
  const std::optional<Field> rejected = claim.find("rejected");
  if (!rejected) {
    return;
  }
  const std::optional<Field> events = rejected->find("events");
  const std::string path = fmt::format("pastes[{}].rejected", paste);
  const std::uint64_t now = model.execution().counts().events;
  const std::uint64_t most_steps =
      events ? events->length() : default_budget(trace.pastes[paste].length);
  RejectedTrial trial(trace.pastes[paste], model);
  const auto lacks_coins = [&] { return !events && trial.has_drawn_coins(); };
  try {
    while (!trial.quiescent() && trial.counts().delivered < most_steps && !lacks_coins()) {
      limits.throw_if_stopped();
      if (events) {
        take_recorded_step(trial, events->item(to_size(trial.counts().delivered)), path, now);
      } else {
        trial.step({}, nullptr);
      }
    }
  } catch (const Error& error) {
    if (error.kind != ErrorKind::exception) {
      throw;
    }
    if (!lacks_coins()) {
      refute(now, "the algorithm fails in {}: {}", path, error.what());
    }
  }
  if (events && (!trial.quiescent() || trial.counts().delivered != most_steps)) {
    refute(now, "{}.events does not end where that trial is quiet", path);
  }
  if (lacks_coins() || !trial.quiescent()) {
    unchecked["pastes.rejected"] = lacks_coins()
                                       ? "a trial draws coins, which the trace does not hold"
                                       : "a trial is not quiet within the budget of steps";
  } else {
    require_same(rejected->json(), trial_json(trial.counts()), path, now);
  }
}

}  // namespace ringbound
