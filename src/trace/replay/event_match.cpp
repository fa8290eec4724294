#include "trace/replay/event_match.hpp"

#include <fmt/ranges.h>

#include "trace/replay/false_claim.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

std::string step_text(ActionKind kind, Position process, MessageNumber message,
                      std::optional<Round> round) {
  return fmt::format("{} at process {}{}",
                     names_a_message(kind)
                         ? fmt::format("{} message {}", name_of(kind), number(message))
                         : std::string(name_of(kind)),
                     number(process), round ? fmt::format(" in round {}", *round) : "");
}

std::string send_text(MessageNumber message, Port port, bool is_on_graph, std::string_view body) {
  return fmt::format("message {} to {}, {}", number(message), the_port_text(port, is_on_graph),
                     body);
}

}  // namespace

void EventMatch::record(const Event& event) {
  writer_.numbers_ports = event.is_on_graph;
  match_step(event);
  match_effects(event);
  match_sends(event);
  if (!runs_a_handler(event.kind)) {
    return;
  }
  writer_.restart();
  algorithm_.write_state(event.after.state, writer_);
  if (text_ != recorded_->state) {
    differ("the state", recorded_->state, text_);
  }
  writer_.restart();
  if (event.effects.has_output) {
    event.after.task->write_output(writer_);
  }
  if (text_ != recorded_->output.value_or("")) {
    differ("the output", recorded_->output.value_or("none"), text_.empty() ? "none" : text_);
  }
}

void EventMatch::match_step(const Event& event) const {
  const MessageNumber message =
      event.delivered != nullptr ? event.delivered->number : MessageNumber{};
  if (event.kind != recorded_->kind || event.process != recorded_->process ||
      message != recorded_->message || event.round != recorded_->round) {
    differ("the step",
           step_text(recorded_->kind, recorded_->process, recorded_->message, recorded_->round),
           step_text(event.kind, event.process, message, event.round));
  }
}

void EventMatch::match_effects(const Event& event) const {
  const auto match = [&](std::string_view what, const auto& recorded, const auto& actual) {
    if (recorded != actual) {
      differ(what, fmt::format("{}", recorded), fmt::format("{}", actual));
    }
  };
  match("`woken`", recorded_->woken, event.effects.woken);
  match("`timer`", recorded_->timer, runs_a_handler(event.kind) && event.after.has_timer);
  match("the coins", recorded_->coins, event.effects.coins);
  match("the alarms", recorded_->alarms, event.effects.alarms);
  match("`final`", recorded_->output_is_final, event.effects.output_is_final);
  const Decision decision = Decision::made_in(event);
  if (decision != recorded_->decision) {
    differ("the decision", decision_text(recorded_->decision), decision_text(decision));
  }
}

void EventMatch::match_sends(const Event& event) {
  if (event.sends.size() != recorded_->sends.size()) {
    differ("the number of sends", fmt::to_string(recorded_->sends.size()),
           fmt::to_string(event.sends.size()));
  }
  for (std::size_t index = 0; index < event.sends.size(); ++index) {
    const TraceSend& send = recorded_->sends[index];
    const MessageNumber message{number(event.first_send) + index};
    const Port port = event.sends[index].port;
    writer_.restart();
    algorithm_.write_message(event.sends[index].body, writer_);
    if (message != send.message || port != send.port || text_ != send.body) {
      differ("a send", send_text(send.message, send.port, event.is_on_graph, send.body),
             send_text(message, port, event.is_on_graph, text_));
    }
  }
}

void EventMatch::differ(std::string_view what, std::string_view recorded,
                        std::string_view actual) const {
  // Long values are shown from a little before the place where they part.
  constexpr std::size_t longest = 120;
  const std::size_t common = std::ranges::mismatch(recorded, actual).in1 - recorded.begin();
  const std::size_t skipped = common < longest ? 0 : common - longest / 3;
  const auto excerpt = [&](std::string_view text) {
    return (skipped > 0 ? "..." : "") + shortened(text.substr(skipped), longest);
  };
  refute(recorded_->index, "event {} gives {} as {}, but the model has {}", recorded_->index, what,
         excerpt(recorded), excerpt(actual));
}

}  // namespace ringbound
