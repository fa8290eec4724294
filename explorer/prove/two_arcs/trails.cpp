#include "explorer/prove/two_arcs/trails.hpp"

namespace ringbound::two_arcs {
namespace {

// A message that speaks of its sender, and no longer of the origin, is better seen as a new one.
void continue_trail(Transition& step) {
  const MessageView& received = *step.received;
  for (auto& [view, ids] : step.sent) {
    if (view.direction == received.direction &&
        (received.is_in_procession || names(ids, received.origin) ||
         !names(ids, step.after.process.id))) {
      view.origin = received.origin;
      view.is_home = step.hops_left == HopsLeft::one;
      return;
    }
  }
}

}  // namespace

std::vector<HopsLeft> possible_hops_left(const ProcessView& receiver,
                                         const std::vector<RawId>& held, const MessageView& message,
                                         const std::vector<RawId>& carried,
                                         const Hypothesis& hypothesis, const Invariant& invariant) {
  const RawId own = receiver.process.id;
  if (message.is_home != (message.origin == own) ||
      (hypothesis.has_procession() &&
       message.is_in_procession == hypothesis.has_seen_procession(receiver))) {
    return {};
  }
  if (!message.is_in_procession) {
    return message.is_home ? std::vector{HopsLeft::none}
                           : std::vector{HopsLeft::one, HopsLeft::more};
  }
  if (message.is_home || receiver.awaited == HopsLeft::one) {
    return message.is_home && receiver.awaited == HopsLeft::one ? std::vector{HopsLeft::none}
                                                                : std::vector<HopsLeft>();
  }
  bool may_be_last_of_the_others = true;
  for (const auto& [id, letter] : {std::pair(invariant.a, 'A'), std::pair(invariant.b, 'B')}) {
    const bool has_passed = message.before.find(letter) != Record::npos;
    if (has_passed && id == message.origin) {
      return {};
    }
    may_be_last_of_the_others &= has_passed || id == message.origin || id == own;
  }
  if (names(held, message.origin) || names(carried, own)) {
    return {};
  }
  return may_be_last_of_the_others ? std::vector{HopsLeft::one, HopsLeft::more}
                                   : std::vector{HopsLeft::more};
}

bool follow_trails(Transition& step, const Hypothesis& hypothesis) {
  const bool is_in_procession = step.received != nullptr && step.received->is_in_procession;
  if (is_in_procession) {
    step.after.awaited = step.hops_left;
  }
  const bool is_due = hypothesis.has_procession() && !hypothesis.has_seen_procession(step.after);
  for (Sent& sent : step.sent) {
    sent.view.origin = step.after.process.id;
    sent.view.is_in_procession = is_due;
    if (hypothesis.has_procession() && sent.view.direction != hypothesis.direction) {
      return false;
    }
  }
  if (step.received != nullptr && !step.received->is_home && is_in_procession == is_due) {
    continue_trail(step);
  }
  return !is_due || step.sent.size() == 1;
}

}  // namespace ringbound::two_arcs
