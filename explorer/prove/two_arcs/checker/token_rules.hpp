#pragma once

#include "explorer/prove/two_arcs/checker/parts.hpp"

namespace ringbound::two_arcs::checking {

// Marks the tokens that a step sends, and checks the facts that rest on them.
class TokenRules {
 public:
  TokenRules(const Algorithm& algorithm, const Certificate& certificate, const Invariant& invariant)
      : algorithm_(algorithm),
        hypothesis_(certificate.hypothesis),
        facts_(certificate.facts),
        invariant_(invariant) {}

  bool allow(const ProcessView& view, const MessageView& message) const {
    const Tokens possible = view.zone == hypothesis_.token_owner ? view.launched : Tokens::all();
    return message.follows.is_within(view.arrived) &&
           message.token.is_within(possible.without(view.arrived));
  }

  void check_step(const ProcessView& before, const MessageView* message, HopsLeft left,
                  ProcessView& after, std::vector<MessageView>& sends) const {
    const bool is_owner = after.zone == hypothesis_.token_owner;
    if (message != nullptr) {
      after.arrived.add(message->token);
    }
    for (MessageView& sent : sends) {
      if (is_owner || message != nullptr) {
        sent.follows = is_owner ? after.arrived : message->follows;
      }
    }
    if (is_owner) {
      check_owner(before, after, sends);
    } else if (message != nullptr && !message->token.empty()) {
      check_relay(after, *message, left, sends);
    }
  }

 private:
  void check_for(Fact fact, bool condition) const { check(condition || !facts_.has(fact)); }

  // Marks one message that goes in one of the directions in which these tokens go.
  Tokens mark(std::vector<MessageView>& sends, Tokens tokens) const {
    const RawId id = hypothesis_.token_owner == Zone::a ? invariant_.a : invariant_.b;
    const auto fitness = [&](const MessageView& sent) {
      return std::pair(tokens.overlap(tokens_going(sent.direction)),
                       Parts(algorithm_, sent.body).has(id));
    };
    const auto best = std::ranges::max_element(sends, {}, fitness);
    if (best == sends.end() || !fitness(*best).first) {
      return {};
    }
    return best->token = tokens.without(tokens_going(opposite(best->direction)));
  }

  void check_for_the_others(bool condition) const {
    check_for(Fact::others_end_following_b, condition);
    check_for(Fact::others_end_decided, condition);
  }
  void check_last_word(const Process& a) const {
    check_for(Fact::others_end_following_b, a.decision == invariant_.b);
    check_for(Fact::others_end_decided, a.decision != RawId::unset || a.has_lost);
  }

  bool is_waiting(const ProcessView& owner) const {
    return owner.launched.without(owner.arrived).overlap(first_tokens.with(second_tokens)) ||
           (has_procession() && !hypothesis_.has_seen_procession(owner));
  }
  bool has_procession() const { return hypothesis_.has_procession() && !invariant_.is_alone(); }

  Tokens due_from(const ProcessView& before, const ProcessView& owner) const {
    if (owner.launched.overlap(told_by)) {
      return {};
    }
    if (owner.process.is_leader()) {
      return before.process.is_leader() && owner.arrived == before.arrived ? Tokens()
                                                                           : announcements;
    }
    if (!before.process.started) {
      return has_procession() ? Tokens() : first_tokens;
    }
    return owner.zone == Zone::b && is_waiting(before) && !is_waiting(owner) ? second_tokens
                                                                             : Tokens();
  }

  void check_owner(const ProcessView& before, ProcessView& owner,
                   std::vector<MessageView>& sends) const {
    Tokens due = due_from(before, owner);
    if (hypothesis_.both_ways) {
      owner.launched.add(mark(sends, due.without(tokens_going(Port::left))));
      due = due.without(tokens_going(Port::right));
    }
    owner.launched.add(mark(sends, due));
    if (is_waiting(owner)) {
      return;
    }
    if (owner.zone == Zone::a) {
      return check_last_word(owner.process);
    }
    check_for(Fact::b_ends_as_leader, owner.process.is_leader());
    check_for_the_others(invariant_.is_alone() || owner.launched.overlap(told_by));
    check_for(Fact::others_decide_on_first_lap,
              invariant_.is_alone() || owner.launched.overlap(first_tokens));
  }

  void check_relay(const ProcessView& relay, const MessageView& message, HopsLeft left,
                   std::vector<MessageView>& sends) const {
    const bool goes_on = mark(sends, message.token) == message.token;
    if (hypothesis_.token_owner == Zone::a) {
      return check_for_the_others(goes_on);
    }
    if (relay.zone != Zone::a) {
      return;
    }
    if (message.token.is_within(announcements)) {
      const bool is_last = left == HopsLeft::one && message.origin == invariant_.b;
      check_for_the_others(goes_on || is_last || announcements.is_within(relay.arrived));
    } else {
      check_for(Fact::b_ends_as_leader, goes_on);
      check_for_the_others(goes_on);
    }
    if (message.token.is_within(told_by)) {
      check_last_word(relay.process);
    } else {
      check_for(Fact::others_decide_on_first_lap,
                goes_on && (relay.process.decision != RawId::unset || relay.process.has_lost));
    }
  }

  // The others learn the leader from these.
  static constexpr Tokens told_by = second_tokens.with(announcements);

  const Algorithm& algorithm_;
  const Hypothesis& hypothesis_;
  Facts facts_;
  const Invariant& invariant_;
};

}  // namespace ringbound::two_arcs::checking
