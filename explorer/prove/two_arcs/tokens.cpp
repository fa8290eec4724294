#include "explorer/prove/two_arcs/tokens.hpp"

namespace ringbound::two_arcs {
namespace {

constexpr Facts facts_of_the_others{Fact::others_end_following_b, Fact::others_end_decided};

// The first message in that direction, or in any, that holds the id; or else the first at all.
MessageView* bearer(Transition& step, std::optional<Port> direction, RawId id) {
  for (const bool must_hold_id : {true, false}) {
    for (Sent& sent : step.sent) {
      if (sent.view.direction == direction.value_or(sent.view.direction) &&
          (!must_hold_id || names(sent.ids, id))) {
        return &sent.view;
      }
    }
  }
  return nullptr;
}

void launch(Transition& step, Tokens kind, bool both_ways) {
  for (const Port port : {Port::left, Port::right}) {
    MessageView* message =
        bearer(step, both_ways ? std::optional(port) : std::nullopt, step.after.process.id);
    if (message != nullptr && message->direction == port) {
      message->token = kind.without(tokens_going(opposite(port)));
      step.after.launched.add(message->token);
    }
  }
}

// What is defeated if the process is left as it is.
Facts facts_against_staying(const Process& process, RawId b) {
  Facts defeated;
  defeated.add_if(process.decision != b, Fact::others_end_following_b);
  defeated.add_if(process.decision == RawId::unset && !process.has_lost, Fact::others_end_decided);
  return defeated;
}

Facts step_of_owner(Transition& step, const Hypothesis& hypothesis, const Invariant& invariant) {
  const ProcessView& owner = step.after;
  const bool has_procession = hypothesis.has_procession() && !invariant.is_alone();
  const auto has_all_back = [&](const ProcessView& view) {
    return view.process.started && (!has_procession || hypothesis.has_seen_procession(view)) &&
           view.launched.without(announcements).is_within(view.arrived);
  };
  const auto has_told_all = [&] { return !owner.launched.is_within(first_tokens); };
  if (owner.process.is_leader()) {
    if (!has_told_all() && (!step.before.process.is_leader() || !step.token().empty())) {
      launch(step, announcements, hypothesis.both_ways);
    }
  } else if (step.is_first() && !has_procession) {
    launch(step, first_tokens, hypothesis.both_ways);
  } else if (owner.zone == Zone::b && !has_told_all() && has_all_back(owner) &&
             !has_all_back(step.before)) {
    launch(step, second_tokens, hypothesis.both_ways);
  }
  if (!has_all_back(owner)) {
    return {};
  }
  if (owner.zone == Zone::a) {
    return facts_against_staying(owner.process, invariant.b);
  }
  Facts defeated;
  defeated.add_if(!owner.process.is_leader(), Fact::b_ends_as_leader);
  if (!invariant.is_alone()) {
    defeated.add(has_told_all() ? Facts() : facts_of_the_others);
    defeated.add_if(!owner.launched.overlap(first_tokens), Fact::others_decide_on_first_lap);
  }
  return defeated;
}

Facts step_on_the_way(Transition& step, const Invariant& invariant, Zone owner) {
  const MessageView& received = *step.received;
  MessageView* next =
      bearer(step, received.direction, owner == Zone::a ? invariant.a : invariant.b);
  if (next != nullptr) {
    next->token = received.token;
  }
  if (owner == Zone::a) {
    return next == nullptr ? facts_of_the_others : Facts();
  }
  if (step.after.zone != Zone::a) {
    return {};
  }
  const Facts if_it_stays = facts_against_staying(step.after.process, invariant.b);
  if (received.token.overlap(announcements)) {
    const bool all_have_heard = announcements.is_within(step.after.arrived) ||
                                (received.origin == invariant.b && step.hops_left == HopsLeft::one);
    return next == nullptr && !all_have_heard ? facts_of_the_others : if_it_stays;
  }
  if (next == nullptr) {
    return facts_of_the_others.with({Fact::b_ends_as_leader, Fact::others_decide_on_first_lap});
  }
  if (received.token.overlap(second_tokens)) {
    return if_it_stays;
  }
  return if_it_stays.has(Fact::others_end_decided) ? Facts{Fact::others_decide_on_first_lap}
                                                   : Facts();
}

}  // namespace

bool tokens_allow(const ProcessView& receiver, const MessageView& message, Zone owner) {
  return !message.token.overlap(receiver.arrived) &&
         (receiver.zone != owner || message.token.is_within(receiver.launched)) &&
         message.follows.is_within(receiver.arrived);
}

Facts follow_tokens(Transition& step, const Hypothesis& hypothesis, const Invariant& invariant) {
  step.after.arrived.add(step.token());
  const bool is_owner = step.after.zone == hypothesis.token_owner;
  for (Sent& sent : step.sent) {
    sent.view.follows = step.received != nullptr ? step.received->follows : Tokens();
    sent.view.follows.add(is_owner ? step.after.arrived : Tokens());
  }
  if (is_owner) {
    return step_of_owner(step, hypothesis, invariant);
  }
  return step.token().empty() ? Facts() : step_on_the_way(step, invariant, hypothesis.token_owner);
}

}  // namespace ringbound::two_arcs
