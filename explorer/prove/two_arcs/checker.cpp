#include "explorer/prove/two_arcs/checker.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "model/key.hpp"

namespace ringbound::two_arcs::checking {

struct Rejection {};

static void check(bool condition) {
  if (!condition) {
    throw Rejection();
  }
}

// A state or a message, taken apart into its ids, its growing integers and all the rest.
struct Parts final : Key {
  struct Integer {
    bool is_known;
    std::int64_t least;
  };

  Parts(const Algorithm& algorithm, const Process& process) : Key(algorithm) {
    add_process(process);
  }
  Parts(const Algorithm& algorithm, const Object& message) : Key(algorithm) {
    add_message(message);
  }

  void id(RawId value) override {
    Key::id(value == RawId::unset ? value : RawId{});
    ids.push_back(value);
    places.push_back(const_cast<RawId*>(std::exchange(stored_id_, nullptr)));
  }
  std::optional<std::int64_t> growing_integer(std::int64_t value) override {
    Key::unknown_integer(0);
    integers.push_back({true, value});
    return std::nullopt;
  }
  void unknown_integer(std::int64_t least) override {
    Key::unknown_integer(0);
    integers.push_back({false, least});
  }

  bool has(RawId id) const { return id != RawId::unset && std::ranges::count(ids, id) > 0; }

  std::vector<RawId> ids;
  std::vector<RawId*> places;
  std::vector<Integer> integers;
};

// Answers a step from a list, which it extends with zeros.
struct Answers final : Choices {
  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/, std::uint64_t sides) override {
    asked.push_back(sides);
    given.resize(std::max(given.size(), asked.size()));
    return given[asked.size() - 1];
  }
  bool test_unknown(std::int64_t /*other*/) override { return coin({}, 0, 2) == 0; }

  std::vector<std::uint64_t> given;
  std::vector<std::uint64_t> asked;
};

class Checker {
 public:
  Checker(const Setup& setup, const Certificate& certificate, const Invariant& invariant,
          Limits& limits)
      : setup_(setup),
        algorithm_(*setup.algorithm),
        hypothesis_(certificate.hypothesis),
        facts_(certificate.facts),
        invariant_(invariant),
        limits_(limits),
        stepper_(setup, invariant.is_alone() ? 1 : abi::unknown_size, answers_) {
    for (const ProcessView& view : invariant.processes) {
      const Parts parts(algorithm_, view.process);
      listed_[label(view, parts)].push_back({parts.integers, view.rank});
    }
    for (const MessageView& view : invariant.messages) {
      const Parts parts(algorithm_, view.body);
      listed_[label(view, parts)].push_back({parts.integers, view.rank});
    }
  }

  void check_all() {
    check_beginning();
    for (const ProcessView& view : invariant_.processes) {
      if (!view.process.started && !is_beyond_b(view.process.id)) {
        check_outcomes(view, nullptr, {});
      }
      for (const MessageView& message : invariant_.messages) {
        if (can_meet(view, message)) {
          check_placings(view, message, {});
        }
      }
    }
    check(!stepper_.observed().has(Feature::value));
    for (const auto& [rank, chain] : chains_) {
      check_for(Fact::every_run_ends, !chain.passes_b || !chain.carried.empty());
    }
  }

 private:
  struct Listed {
    std::vector<Parts::Integer> integers;
    std::uint32_t rank;
  };
  // What holds of all steps that keep the rank of their process and that of their message.
  struct Chain {
    std::set<std::size_t> carried;
    bool passes_b = false;
  };

  void check_for(Fact fact, bool condition) const { check(condition || !facts_.has(fact)); }
  bool is_beyond_b(RawId id) const {
    return id != invariant_.b && (id > invariant_.b) == (hypothesis_.winner == Winner::largest);
  }
  Zone arc_beside(Zone zone, Port port) const {
    const int step = number(zone) % 2 == 1 ? 0 : (port == Port::right ? 1 : 3);
    return invariant_.is_alone() ? Zone::b_to_a : static_cast<Zone>((number(zone) + step) % 4);
  }

  std::vector<RawId> order_of(const Parts& parts) const {
    std::set<RawId> ids(parts.ids.begin(), parts.ids.end());
    ids.insert({invariant_.a, invariant_.b});
    ids.erase(RawId::unset);
    return {ids.begin(), ids.end()};
  }
  std::string label(const Parts& parts, std::initializer_list<int> numbers,
                    std::initializer_list<Tokens> sets) const {
    const std::vector<RawId> order = order_of(parts);
    std::vector<RawId> ids = parts.ids;
    ids.insert(ids.end(), {invariant_.a, invariant_.b});
    std::string text;
    for (const int each : numbers) {
      text += std::to_string(each) + ' ';
    }
    for (const Tokens set : sets) {
      for (const Token token : enumerators<Token>()) {
        text += set.has(token) ? '+' : '-';
      }
    }
    for (const RawId id : ids) {
      text += std::to_string(std::ranges::find(order, id) - order.begin()) + ' ';
    }
    return text + ':' + parts.bytes();
  }
  std::string label(const ProcessView& view, const Parts& parts) const {
    return 'p' + view.received[0] + '/' + view.received[1] + '/' + view.sent[0] + '/' +
           view.sent[1] + label(parts, {number(view.zone)}, {view.arrived, view.launched});
  }
  std::string label(const MessageView& view, const Parts& parts) const {
    return 'm' + view.before +
           label(parts, {number(view.arc), static_cast<int>(view.direction)},
                 {view.token, view.follows});
  }

  // Checks that a listed view covers this one, and returns the least rank of those that do.
  template <class View>
  std::uint32_t covering_rank(const View& view, const Parts& parts) {
    const auto covers = [](const Parts::Integer& listed, const Parts::Integer& met) {
      return listed.is_known ? met.is_known && met.least == listed.least
                             : met.least >= listed.least;
    };
    std::uint64_t rank = unlimited;
    for (const Listed& listed : listed_[label(view, parts)]) {
      if (std::ranges::equal(listed.integers, parts.integers, covers)) {
        rank = std::min<std::uint64_t>(rank, listed.rank);
      }
    }
    check(rank != unlimited);
    return static_cast<std::uint32_t>(rank);
  }

  void check_beginning() {
    const auto check_fresh = [&](Zone zone, RawId id) {
      const ProcessView view{zone, stepper_.fresh_process(id)};
      covering_rank(view, Parts(algorithm_, view.process));
    };
    check_fresh(Zone::b, invariant_.b);
    if (invariant_.is_alone()) {
      return;
    }
    check_fresh(Zone::a, invariant_.a);
    const std::uint64_t low = number(std::min(invariant_.a, invariant_.b));
    const std::uint64_t high = number(std::max(invariant_.a, invariant_.b));
    check(low > 0 && low + 1 < high);
    for (const RawId id : {RawId{low - 1}, RawId{low + 1}, RawId{high + 1}}) {
      if (hypothesis_.among_initiators || !is_beyond_b(id)) {
        check_fresh(Zone::a_to_b, id);
        check_fresh(Zone::b_to_a, id);
      }
    }
  }

  bool can_meet(const ProcessView& view, const MessageView& message) const {
    const Port port = opposite(message.direction);
    const bool is_an_initiator = view.zone == Zone::b && hypothesis_.among_initiators;
    return (view.process.started || (setup_.can_be_woken() && !is_an_initiator)) &&
           message.arc == arc_beside(view.zone, port) &&
           message.before == view.received[number(port)] &&
           message.follows.is_within(view.arrived) &&
           message.token.is_within(
               (view.zone == hypothesis_.token_owner ? view.launched : Tokens::all())
                   .without(view.arrived));
  }

  // `chosen` has the new numbers of the message's smallest ids. Each is one of the process's, or
  // comes right after one of those or after the last chosen, or is the first of all.
  void check_placings(const ProcessView& view, const MessageView& message,
                      const std::vector<RawId>& chosen) {
    MessageView placed = message;
    const Parts parts(algorithm_, placed.body);
    const std::vector<RawId> order = order_of(parts);
    if (chosen.size() == order.size()) {
      for (std::size_t index = 0; index < parts.ids.size(); ++index) {
        check(parts.places[index] != nullptr);
        if (parts.ids[index] != RawId::unset) {
          *parts.places[index] = chosen[std::ranges::find(order, parts.ids[index]) - order.begin()];
        }
      }
      if (view.process.started || !Parts(algorithm_, placed.body).has(view.process.id)) {
        check_outcomes(view, &placed, {});
      }
      return;
    }
    std::set<RawId> candidates{RawId{chosen.empty() ? 0 : number(chosen.back()) + 1}};
    std::uint64_t last = 0;
    for (const RawId held : order_of(Parts(algorithm_, view.process))) {
      check(number(held) > std::exchange(last, number(held)) + order.size());
      candidates.insert({held, RawId{number(held) + 1}});
    }
    const RawId old = order[chosen.size()];
    for (const RawId id : candidates) {
      if ((chosen.empty() || id > chosen.back()) &&
          (id <=> invariant_.a) == (old <=> invariant_.a) &&
          (id <=> invariant_.b) == (old <=> invariant_.b)) {
        std::vector<RawId> longer = chosen;
        longer.push_back(id);
        check_placings(view, message, longer);
      }
    }
  }

  // Checks every outcome whose answers begin with `first`.
  void check_outcomes(const ProcessView& view, const MessageView* message,
                      const std::vector<std::uint64_t>& first) {
    limits_.charge(std::chrono::microseconds(3));
    limits_.throw_if_stopped();
    answers_.given = first;
    answers_.asked.clear();
    ProcessView after = view;
    stepper_.step(after.process, Position{},
                  message == nullptr
                      ? abi::Call{Handler::start}
                      : abi::Call{Handler::receive, opposite(message->direction), &message->body});
    const std::vector<std::uint64_t> asked = answers_.asked;
    const bool elects = after.process.is_leader() || stepper_.effects().elects_in_vain;
    check((!elects || view.zone != Zone::a) && !stepper_.effects().has_output);
    if (!elects || view.zone == Zone::b) {
      check_step(view, message, std::move(after));
    }
    for (std::size_t place = first.size(); place < asked.size(); ++place) {
      std::vector<std::uint64_t> other = first;
      other.resize(place + 1);
      while (++other.back() < asked[place]) {
        check_outcomes(view, message, other);
      }
    }
  }

  void note_passage(Record& record, const Parts& message) const {
    if (hypothesis_.uses_fifo) {
      record += message.has(invariant_.a) && std::ranges::count(record, 'A') == 0 ? "A" : "";
      record += message.has(invariant_.b) && std::ranges::count(record, 'B') == 0 ? "B" : "";
    }
  }

  void check_step(const ProcessView& before, const MessageView* message, ProcessView after) {
    std::vector<MessageView> sends;
    for (const Send& send : stepper_.sends()) {
      sends.push_back({arc_beside(after.zone, send.port), send.port, send.body});
    }
    if (message != nullptr) {
      note_passage(after.received[number(opposite(message->direction))],
                   Parts(algorithm_, message->body));
      after.arrived.add(message->token);
    }
    for (MessageView& sent : sends) {
      if (after.zone == hypothesis_.token_owner) {
        sent.follows = after.arrived;
      } else if (message != nullptr) {
        sent.follows = message->follows;
      }
    }
    if (after.zone == hypothesis_.token_owner) {
      check_owner(before, after, sends);
    } else if (message != nullptr && !message->token.empty()) {
      check_relay(after, *message, sends);
    }
    if (after.zone == Zone::a || after.zone == Zone::b) {
      check(!stepper_.effects().breach);
      check_for(Fact::nobody_follows,
                after.process.decision == RawId::unset || after.process.is_leader());
    }
    for (MessageView& sent : sends) {
      const Parts parts(algorithm_, sent.body);
      sent.before = after.sent[number(sent.direction)];
      note_passage(after.sent[number(sent.direction)], parts);
      sent.rank = covering_rank(sent, parts);
    }
    const std::uint32_t rank = covering_rank(after, Parts(algorithm_, after.process));
    check_for(Fact::every_run_ends, rank <= before.rank);
    if (message != nullptr && rank == before.rank) {
      for (const MessageView& sent : sends) {
        check_chain(before, *message, sent);
      }
    }
  }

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

  void check_owner(const ProcessView& before, ProcessView& owner,
                   std::vector<MessageView>& sends) const {
    Tokens due = before.process.started ? Tokens() : first_tokens;
    if (owner.process.is_leader() &&
        (!before.process.is_leader() || owner.arrived != before.arrived)) {
      due = owner.launched.overlap(announcements) ? Tokens() : announcements;
    }
    if (hypothesis_.both_ways) {
      owner.launched.add(mark(sends, due.without(tokens_going(Port::left))));
      due = due.without(tokens_going(Port::right));
    }
    owner.launched.add(mark(sends, due));
    if (owner.launched.without(owner.arrived).overlap(first_tokens)) {
      return;
    }
    if (owner.zone == Zone::a) {
      return check_last_word(owner.process);
    }
    check_for(Fact::b_ends_as_leader, owner.process.is_leader());
    check_for_the_others(invariant_.is_alone() || owner.launched.overlap(announcements));
    check_for(Fact::others_decide_on_first_lap,
              invariant_.is_alone() || owner.launched.overlap(first_tokens));
  }

  void check_relay(const ProcessView& relay, const MessageView& message,
                   std::vector<MessageView>& sends) const {
    const bool goes_on = mark(sends, message.token) == message.token;
    if (hypothesis_.token_owner == Zone::a) {
      check_for_the_others(goes_on);
    } else if (relay.zone == Zone::a && message.token.is_within(first_tokens)) {
      check_for(Fact::b_ends_as_leader, goes_on);
      check_for_the_others(goes_on);
      check_for(Fact::others_decide_on_first_lap,
                goes_on && (relay.process.decision != RawId::unset || relay.process.has_lost));
    } else if (relay.zone == Zone::a) {
      check_for_the_others(goes_on || relay.arrived.with(announcements) == relay.arrived);
      check_last_word(relay.process);
    }
  }

  void check_chain(const ProcessView& view, const MessageView& received, const MessageView& sent) {
    check_for(Fact::every_run_ends, sent.rank <= received.rank);
    if (sent.rank != received.rank) {
      return;
    }
    check_for(Fact::every_run_ends, sent.direction == received.direction);
    const std::vector<RawId> in = Parts(algorithm_, received.body).ids;
    const std::vector<RawId> out = Parts(algorithm_, sent.body).ids;
    const auto [entry, is_new] = chains_.try_emplace(sent.rank);
    Chain& chain = entry->second;
    for (std::size_t place = 0; is_new && place < in.size(); ++place) {
      chain.carried.insert(place);
    }
    std::erase_if(chain.carried, [&](std::size_t place) {
      return place >= std::min(in.size(), out.size()) || in[place] != out[place] ||
             in[place] == view.process.id || in[place] == RawId::unset;
    });
    chain.passes_b = chain.passes_b || view.zone == Zone::b;
  }

  const Setup& setup_;
  const Algorithm& algorithm_;
  const Hypothesis& hypothesis_;
  Facts facts_;
  const Invariant& invariant_;
  Limits& limits_;
  Answers answers_;
  Stepper stepper_;
  std::map<std::string, std::vector<Listed>> listed_;
  std::map<std::uint32_t, Chain> chains_;
};

}  // namespace ringbound::two_arcs::checking

namespace ringbound::two_arcs {

bool is_confirmed(const Setup& setup, const Certificate& certificate, Limits& limits) {
  using checking::check;
  Setup judged = setup;
  judged.rules.checked = {};
  for (const auto& [fact, kind] : facts_of_one_step) {
    judged.rules.checked.add_if(certificate.facts.has(fact), kind);
  }
  const Hypothesis& hypothesis = certificate.hypothesis;
  const std::vector<Invariant>& invariants = certificate.invariants;
  try {
    check(hypothesis.winner != Winner::any && number(hypothesis.token_owner) % 2 == 0);
    check(hypothesis.token_owner == Zone::b ||
          !certificate.facts.overlap({Fact::b_ends_as_leader, Fact::others_decide_on_first_lap}));
    check(invariants.size() == (hypothesis.among_initiators ? 3 : 2));
    for (std::size_t index = 0; index < invariants.size(); ++index) {
      const Invariant& invariant = invariants[index];
      const bool b_beats_a = (invariant.a < invariant.b) == (hypothesis.winner == Winner::largest);
      check(invariant.is_alone() == (index == 0) && (index == 0 || b_beats_a == (index == 1)));
      checking::Checker(judged, certificate, invariant, limits).check_all();
    }
  } catch (const checking::Rejection&) {
    return false;
  } catch (const Error&) {
    return false;
  }
  return true;
}

}  // namespace ringbound::two_arcs
