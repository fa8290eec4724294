#include "explorer/prove/two_arcs/checker/checker.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "explorer/prove/two_arcs/checker/answers.hpp"
#include "explorer/prove/two_arcs/checker/token_rules.hpp"
#include "model/collections.hpp"
#include "model/size_term.hpp"

namespace ringbound::two_arcs::checking {

class Checker {
 public:
  Checker(const Setup& setup, const Certificate& certificate, const Invariant& invariant,
          Limits& limits)
      : setup_(setup),
        algorithm_(*setup.algorithm),
        hypothesis_(certificate.hypothesis),
        facts_(certificate.facts),
        invariant_(invariant),
        open_collections_(certificate.open_collections),
        is_counting_(hypothesis_.counts_in(invariant)),
        size_as_term_(is_counting_),
        limits_(limits),
        token_rules_(algorithm_, certificate, invariant),
        answers_(certificate.terms),
        stepper_(setup, invariant.is_alone() ? 1 : abi::unknown_size, answers_) {
    for (const ProcessView& view : invariant.processes) {
      const Parts parts(algorithm_, view.process, is_counting_);
      listed_[label(view, parts)].push_back({parts.integers, parts.counts, view.rank});
    }
    for (const MessageView& view : invariant.messages) {
      const Parts parts(algorithm_, view, is_counting_);
      listed_[label(view, parts)].push_back({parts.integers, parts.counts, view.rank});
    }
  }

  void check_all() {
    check_beginning();
    for (const ProcessView& view : invariant_.processes) {
      if (!view.process.started && !is_beyond_b(view.process.id)) {
        answers_.left = HopsLeft::none;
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
    std::vector<abi::Integer> counts;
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
           view.sent[1] +
           label(parts, {number(view.zone), number(view.awaited), view.is_known ? 1 : 0},
                 {view.arrived, view.launched});
  }
  std::string label(const MessageView& view, const Parts& parts) const {
    return 'm' + view.before +
           label(parts,
                 {number(view.arc), static_cast<int>(view.direction), view.is_home ? 1 : 0,
                  view.is_in_procession ? 1 : 0},
                 {view.token, view.follows});
  }

  // Checks that a listed view covers this one, and returns the least rank of those that do.
  template <class View>
  std::uint32_t covering_rank(const View& view, const Parts& parts,
                              const std::optional<Term>& distance) {
    const auto covers = [](const Parts::Integer& listed, const Parts::Integer& met) {
      return listed.is_known ? met.is_known && met.least == listed.least
                             : met.least >= listed.least;
    };
    const auto covers_count = [&](abi::Integer listed, abi::Integer met) {
      return answers_.covers(listed, met, distance);
    };
    std::uint64_t rank = unlimited;
    for (const Listed& listed : listed_[label(view, parts)]) {
      if (std::ranges::equal(listed.integers, parts.integers, covers) &&
          std::ranges::equal(listed.counts, parts.counts, covers_count)) {
        rank = std::min<std::uint64_t>(rank, listed.rank);
      }
    }
    check(rank != unlimited);
    return static_cast<std::uint32_t>(rank);
  }

  void check_beginning() {
    const auto check_fresh = [&](Zone zone, RawId id) {
      const ProcessView view{zone, stepper_.fresh_process(id)};
      covering_rank(view, Parts(algorithm_, view.process, is_counting_), std::nullopt);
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
           message.before == view.received[number(port)] && token_rules_.allow(view, message);
  }

  // `chosen` has the new numbers of the message's smallest ids. Each is one of the process's, or
  // comes right after one of those or after the last chosen, or is the first of all.
  void check_placings(const ProcessView& view, const MessageView& message,
                      const std::vector<RawId>& chosen) {
    MessageView placed = message;
    const Parts parts(algorithm_, placed);
    const std::vector<RawId> order = order_of(parts);
    if (chosen.size() == order.size()) {
      for (std::size_t index = 0; index < parts.ids.size(); ++index) {
        check(parts.places[index] != nullptr);
        if (parts.ids[index] != RawId::unset) {
          *parts.places[index] = chosen[std::ranges::find(order, parts.ids[index]) - order.begin()];
        }
      }
      const RawId own = view.process.id;
      if ((view.process.started || placed.origin != own) &&
          (view.is_known || !Parts(algorithm_, placed.body).has(own))) {
        check_distances(view, placed);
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

  void check_distances(const ProcessView& view, const MessageView& message) {
    for (const HopsLeft left : {HopsLeft::none, HopsLeft::one, HopsLeft::more}) {
      answers_.left = left;
      if (is_counting_ ? is_possible(view, message, left) : left == HopsLeft::none) {
        const bool is_rival = hypothesis_.stops_rivals && view.zone != Zone::b &&
                              Parts(algorithm_, message.body).has(view.process.id);
        is_rival ? check(view.zone != Zone::a) : check_outcomes(view, &message, {});
      }
    }
  }

  bool is_possible(const ProcessView& view, const MessageView& message, HopsLeft left) const {
    const RawId own = view.process.id;
    if ((left == HopsLeft::none) != message.is_home || message.is_home != (message.origin == own)) {
      return false;
    }
    if (!message.is_in_procession) {
      return !hypothesis_.has_procession() || hypothesis_.has_seen_procession(view);
    }
    if (message.is_home) {
      return view.awaited == HopsLeft::one;
    }
    std::multiset<RawId> origins{own, message.origin};
    for (const char letter : message.before) {
      origins.insert(letter == 'A' ? invariant_.a : invariant_.b);
    }
    const bool has_both = origins.contains(invariant_.a) && origins.contains(invariant_.b);
    return view.awaited == HopsLeft::more && origins.count(message.origin) == 1 &&
           (has_both || left == HopsLeft::more) &&
           !Parts(algorithm_, view.process).has(message.origin) &&
           !Parts(algorithm_, message.body).has(own);
  }

  Object with_strangers(Object value, const MessageView* message, RawId stranger) const {
    if (message != nullptr && !open_collections_.empty()) {
      edit_collections(algorithm_, value, [&](const std::string& /*field*/, Collection& open) {
        open.strangers = {invariant_.b};
        if (!invariant_.is_alone()) {
          open.strangers.push_back(invariant_.a);
        }
        if (message->is_in_procession && !message->is_home) {
          open.strangers.push_back(stranger);
        }
      });
    }
    return value;
  }

  void hide_members(Object& value, const std::string& holder, RawId own) const {
    if (open_collections_.empty()) {
      return;
    }
    edit_collections(algorithm_, value, [&](const std::string& field, Collection& collection) {
      if (collection.best == Winner::any && open_collections_.contains(holder + field)) {
        collection.best = hypothesis_.winner;
      }
      check(collection.best == Winner::any || collection.best == hypothesis_.winner);
      std::set<RawId> kept(collection.members.begin(), collection.members.end());
      const auto is_beaten = [&](RawId id) {
        return std::ranges::any_of(collection.members, [&](RawId other) {
          return collection.best == Winner::largest ? other > id : other < id;
        });
      };
      std::erase_if(kept, [&](RawId id) {
        return is_beaten(id) && id != invariant_.a && id != invariant_.b && id != own;
      });
      collection.members.assign(kept.begin(), kept.end());
      if (holder.empty()) {
        collection.first = RawId::unset;
      }
    });
  }

  // Checks every outcome whose answers begin with `first`.
  void check_outcomes(const ProcessView& view, const MessageView* message,
                      const std::vector<std::uint64_t>& first) {
    limits_.charge(std::chrono::microseconds(3));
    limits_.throw_if_stopped();
    answers_.given = first;
    answers_.asked.clear();
    ProcessView after = view;
    const RawId origin = message == nullptr ? RawId::unset : message->origin;
    after.process.state = with_strangers(after.process.state, message, origin);
    const Object body =
        message == nullptr ? Object() : with_strangers(message->body, message, view.process.id);
    stepper_.step(after.process, Position{},
                  message == nullptr
                      ? abi::Call{Handler::start}
                      : abi::Call{Handler::receive, opposite(message->direction), &body});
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

  void note_passage(Record& record, const MessageView& message) const {
    const Parts parts(algorithm_, message.body);
    for (const char letter : {'A', 'B'}) {
      const RawId id = letter == 'A' ? invariant_.a : invariant_.b;
      if (hypothesis_.uses_fifo && std::ranges::count(record, letter) == 0 &&
          (is_counting_ ? message.origin == id : parts.has(id))) {
        record += letter;
      }
    }
  }

  // Whether the step keeps to the procession, if there is one.
  bool mark_origins(const MessageView* message, ProcessView& after,
                    std::vector<MessageView>& sends) const {
    const RawId own = after.process.id;
    bool may_continue = message != nullptr && !message->is_home;
    if (message != nullptr && message->is_in_procession) {
      after.awaited = answers_.left;
      may_continue = !hypothesis_.has_seen_procession(after);
    }
    const bool must_send_one =
        hypothesis_.has_procession() && !hypothesis_.has_seen_procession(after);
    for (MessageView& sent : sends) {
      const Parts parts(algorithm_, sent.body);
      const bool continues = may_continue && sent.direction == message->direction &&
                             (must_send_one || !parts.has(own) || parts.has(message->origin));
      may_continue = may_continue && !continues;
      sent.origin = continues ? message->origin : own;
      sent.is_home = continues && answers_.left == HopsLeft::one;
      sent.is_in_procession = must_send_one;
    }
    const auto astray =
        std::ranges::count(sends, opposite(hypothesis_.direction), &MessageView::direction);
    return (!must_send_one || sends.size() == 1) && (!hypothesis_.has_procession() || astray == 0);
  }

  void check_step(const ProcessView& before, const MessageView* message, ProcessView after) {
    const bool is_a_or_b = after.zone == Zone::a || after.zone == Zone::b;
    hide_members(after.process.state, "", after.process.id);
    std::vector<MessageView> sends;
    for (const Send& send : stepper_.sends()) {
      sends.push_back({arc_beside(after.zone, send.port), send.port, send.body});
      hide_members(sends.back().body, "message", RawId::unset);
      after.is_known = after.is_known || has_open_collection(algorithm_, sends.back().body) ||
                       Parts(algorithm_, sends.back().body).has(after.process.id);
    }
    if (is_counting_ && !mark_origins(message, after, sends)) {
      return check(!is_a_or_b);
    }
    token_rules_.check_step(before, message, answers_.left, after, sends);
    if (is_a_or_b) {
      check(!stepper_.effects().breach);
      check_for(Fact::nobody_follows,
                after.process.decision == RawId::unset || after.process.is_leader());
    }
    if (message != nullptr) {
      note_passage(after.received[number(opposite(message->direction))], *message);
    }
    const Term further = Term(Symbol::distance) + 1;
    for (MessageView& sent : sends) {
      sent.before = after.sent[number(sent.direction)];
      note_passage(after.sent[number(sent.direction)], sent);
      sent.rank = covering_rank(sent, Parts(algorithm_, sent, is_counting_),
                                sent.origin == after.process.id ? 1 : further);
    }
    std::optional<Term> distance;
    if (hypothesis_.has_procession() && after.awaited == HopsLeft::more) {
      distance = message == nullptr ? 1 : further;
    }
    const std::uint32_t rank =
        covering_rank(after, Parts(algorithm_, after.process, is_counting_), distance);
    check_for(Fact::every_run_ends, rank <= before.rank);
    if (message != nullptr && rank == before.rank) {
      for (const MessageView& sent : sends) {
        check_chain(before, *message, sent);
      }
    }
  }

  void check_chain(const ProcessView& view, const MessageView& received, const MessageView& sent) {
    check_for(Fact::every_run_ends, sent.rank <= received.rank);
    if (sent.rank != received.rank) {
      return;
    }
    check_for(Fact::every_run_ends, sent.direction == received.direction);
    const std::vector<RawId> in = Parts(algorithm_, received).ids;
    const std::vector<RawId> out = Parts(algorithm_, sent).ids;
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
  const std::set<std::string>& open_collections_;
  bool is_counting_;
  SizeAsTerm size_as_term_;
  Limits& limits_;
  TokenRules token_rules_;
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
    check(hypothesis.counting == Counting::none || can_edit_collections(*setup.algorithm));
    check(!hypothesis.has_procession() || (hypothesis.uses_fifo && !setup.can_be_woken()));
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
