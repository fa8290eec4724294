#include "explorer/prove/two_arcs/fixpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "explorer/prove/two_arcs/outcomes.hpp"
#include "explorer/prove/two_arcs/termination.hpp"
#include "explorer/prove/two_arcs/tokens.hpp"
#include "explorer/prove/two_arcs/trails.hpp"
#include "explorer/prove/two_arcs/views.hpp"
#include "explorer/prove/two_arcs/wording.hpp"
#include "model/collections.hpp"
#include "model/size_term.hpp"
#include "support/number_text.hpp"

namespace ringbound::two_arcs {
namespace {

// Nothing shows what a plain counter is compared with, so a large ring is worth a try.
constexpr std::int64_t guessed_threshold = 2048;

std::uint64_t carried_ids(const std::vector<RawId>& received, const std::vector<RawId>& sent,
                          RawId own) {
  std::uint64_t places = 0;
  for (std::size_t place = 0; place < std::min({received.size(), sent.size(), std::size_t{64}});
       ++place) {
    if (received[place] == sent[place] && sent[place] != own && sent[place] != RawId::unset) {
      places |= std::uint64_t{1} << place;
    }
  }
  return places;
}

Facts sought(const Setup& setup, const Hypothesis& hypothesis) {
  Facts facts = Facts::all();
  if (hypothesis.token_owner != Zone::b) {
    facts = facts.without({Fact::b_ends_as_leader, Fact::others_decide_on_first_lap});
  }
  if (setup.rules.everyone != Everyone::decides) {
    facts = facts.without({Fact::others_decide_on_first_lap, Fact::others_end_decided});
  }
  return facts;
}

// The search for one of a certificate's invariants.
class Fixpoint {
 public:
  Fixpoint(Setup setup, const Effort& effort, Abstraction& abstraction, Invariant& invariant,
           Findings& findings, Limits& limits)
      : setup_(std::move(setup)),
        hypothesis_(findings.certificate.hypothesis),
        effort_(effort),
        abstraction_(abstraction),
        invariant_(invariant),
        findings_(findings),
        limits_(limits),
        is_counting_(hypothesis_.counts_in(invariant)),
        size_as_term_(is_counting_),
        views_(invariant, abstraction),
        counters_(*setup_.algorithm, effort.growth, findings.certificate.terms),
        outcomes_(counters_),
        stepper_(setup_, invariant.is_alone() ? 1 : abi::unknown_size, outcomes_) {
    setup_.rules.checked = {};
    for (const auto& [fact, kind] : facts_of_one_step) {
      setup_.rules.checked.add(kind);
    }
  }

  // False if a field turns out to grow. The views are far fewer if that is known from the
  // beginning.
  bool run() {
    const std::size_t growing_fields = abstraction_.growing_fields();
    try {
      add_fresh_processes();
      for (auto item = views_.next_new(); item && !has_failed(); item = views_.next_new()) {
        if (abstraction_.growing_fields() != growing_fields) {
          return false;
        }
        item->is_process ? expand_process(item->index) : expand_message(item->index);
      }
      if (!has_failed()) {
        check_termination();
      }
    } catch (const GiveUp& cause) {
      give_up(cause.reason, cause.is_final);
    } catch (const Interruption&) {
      run_out("within the budget");
    } catch (const Error& error) {
      give_up(fmt::format("it cannot work out a step that it has to allow for{}: {}",
                          step_.process ? " (" + text_of_step() + ")" : "", error.what()),
              error.kind != ErrorKind::exception);
    }
    findings_.observed.add(stepper_.observed());
    findings_.thresholds.insert(outcomes_.thresholds().begin(), outcomes_.thresholds().end());
    return true;
  }

 private:
  // The channels of one arc in one direction, with one record.
  struct Lane {
    std::vector<std::uint32_t> receivers;
    std::vector<std::uint32_t> messages;
  };

  bool has_failed() const { return findings_.has_missed(effort_); }
  bool beats_b(RawId id) const {
    return hypothesis_.winner == Winner::largest ? id > invariant_.b : id < invariant_.b;
  }

  Zone arc_at(Zone zone, Port port) const {
    if (invariant_.is_alone()) {
      return Zone::b_to_a;
    }
    if (zone != Zone::a && zone != Zone::b) {
      return zone;
    }
    return (zone == Zone::a) == (port == Port::right) ? Zone::a_to_b : Zone::b_to_a;
  }

  // The ids are those of Abstraction::ids_in, so the origin is the first.
  Record after_passage(Record record, std::vector<RawId> ids) const {
    ids.resize(is_counting_ ? 1 : ids.size());
    for (const auto& [id, letter] : {std::pair(invariant_.a, 'A'), std::pair(invariant_.b, 'B')}) {
      if (hypothesis_.uses_fifo && names(ids, id) && record.find(letter) == Record::npos) {
        record += letter;
      }
    }
    return record;
  }

  void add_fresh_processes() {
    views_.add(ProcessView{Zone::b, stepper_.fresh_process(invariant_.b)}, {});
    if (invariant_.is_alone()) {
      return;
    }
    views_.add(ProcessView{Zone::a, stepper_.fresh_process(invariant_.a)}, {});
    for (const Zone arc : {Zone::a_to_b, Zone::b_to_a}) {
      for (const RawId id : {first_id_in_gap(0), first_id_in_gap(1), first_id_in_gap(2)}) {
        if (hypothesis_.among_initiators || !beats_b(id)) {
          views_.add(ProcessView{arc, stepper_.fresh_process(id)}, {});
        }
      }
    }
  }

  void expand_process(std::uint32_t index) {
    const ProcessView view = invariant_.processes[index];
    if (!view.process.started) {
      if (!beats_b(view.process.id)) {
        take_step(view, views_.step_of(index, std::nullopt), nullptr, HopsLeft::none);
      }
      if (!setup_.can_be_woken() || (view.zone == Zone::b && hypothesis_.among_initiators)) {
        return;
      }
    }
    for (const Port port : {Port::left, Port::right}) {
      Lane& lane = lanes_[{arc_at(view.zone, port), opposite(port), view.received[number(port)]}];
      lane.receivers.push_back(index);
      for (const std::uint32_t message : lane.messages) {
        deliver(index, message);
      }
    }
  }

  void expand_message(std::uint32_t index) {
    const MessageView& view = invariant_.messages[index];
    Lane& lane = lanes_[{view.arc, view.direction, view.before}];
    lane.messages.push_back(index);
    for (const std::uint32_t process : lane.receivers) {
      deliver(process, index);
    }
  }

  void deliver(std::uint32_t process, std::uint32_t message) {
    if (!tokens_allow(invariant_.processes[process], invariant_.messages[message],
                      hypothesis_.token_owner)) {
      return;
    }
    const ProcessView receiver = invariant_.processes[process];
    const MessageView canonical = invariant_.messages[message];
    const std::vector<RawId> ids = views_.ids_of_message(message);
    for (const Renaming& placing :
         placings(other_ids(ids), other_ids(views_.ids_of_process(process)))) {
      delivered_ids_.clear();
      for (const RawId id : ids) {
        delivered_ids_.push_back(renamed(id, placing));
      }
      const RawId own = receiver.process.id;
      const bool is_back = std::count(delivered_ids_.begin() + 1, delivered_ids_.end(), own) > 0;
      if (is_back ? !receiver.is_known : !receiver.process.started && delivered_ids_[0] == own) {
        continue;
      }
      const MessageView placed = abstraction_.with_ids_renamed(canonical, placing);
      for (const HopsLeft left : hops_left_of(process, placed)) {
        if (!is_back || !hypothesis_.stops_rivals || receiver.zone == Zone::b) {
          take_step(receiver, views_.step_of(process, message), &placed, left);
        } else if (receiver.zone == Zone::a) {
          step_ = views_.step_of(process, message);
          delivered_ = placed;
          refute(Fact::only_b_is_elected, "so gets its own id back");
        }
      }
    }
  }

  std::vector<HopsLeft> hops_left_of(std::uint32_t process, const MessageView& placed) const {
    if (!is_counting_) {
      return {HopsLeft::none};
    }
    return possible_hops_left(invariant_.processes[process], views_.ids_of_process(process), placed,
                              {delivered_ids_.begin() + 1, delivered_ids_.end()}, hypothesis_,
                              invariant_);
  }

  void take_step(const ProcessView& before, const Origin& origin, const MessageView* message,
                 HopsLeft left) {
    counters_.set_hops_left(left);
    step_ = origin;
    delivered_ = message != nullptr ? std::optional(*message) : std::nullopt;
    do {
      count_step();
      ProcessView after = before;
      step_.rests_on_unknown = origin.rests_on_unknown;
      run_handler(after);
      step_.rests_on_unknown = origin.rests_on_unknown || outcomes_.has_tested_unknown();
      const bool elects = after.process.is_leader() || stepper_.effects().elects_in_vain;
      if (elects && after.zone == Zone::a) {
        refute(Fact::only_b_is_elected);
      } else if (!elects || after.zone == Zone::b) {
        add_successors({before, message, left, std::move(after)});
      }
    } while (outcomes_.advance());
  }

  void count_step() {
    limits_.charge(std::chrono::microseconds(5));
    limits_.throw_if_stopped();
    if (++findings_.steps > effort_.most_steps) {
      run_out(fmt::format("within {} steps", grouped(effort_.most_steps)));
      throw Interruption();
    }
  }

  // A step shows only its first breach, so it is taken again without that rule.
  void run_handler(ProcessView& view) {
    abi::Call call{Handler::start};
    Object body;
    if (delivered_) {
      // Until it is home, a message of a procession and its receiver know nothing of each other.
      const bool are_strangers = delivered_->is_in_procession && !delivered_->is_home;
      body = delivered_->body;
      abstraction_.name_strangers(body, are_strangers ? view.process.id : RawId::unset);
      abstraction_.name_strangers(view.process.state,
                                  are_strangers ? delivered_->origin : RawId::unset);
      call = {Handler::receive, opposite(delivered_->direction), &body};
    }
    const Process before = view.process;
    for (;; view.process = before, outcomes_.rewind()) {
      stepper_.step(view.process, Position{}, call);
      if (stepper_.observed().has(Feature::value)) {
        throw GiveUp{"the algorithm reads the values of ids", true};
      }
      if (stepper_.effects().has_output) {
        throw GiveUp{"the algorithm has an output", true};
      }
      const std::optional<Breach>& breach = stepper_.effects().breach;
      if (!breach || (view.zone != Zone::a && view.zone != Zone::b)) {
        return;
      }
      step_.rests_on_unknown = step_.rests_on_unknown || outcomes_.has_tested_unknown();
      for (const auto& [fact, kind] : facts_of_one_step) {
        if (kind == breach->kind) {
          refute(fact, kind == ViolationKind::property ? breach->text : "");
        }
      }
      setup_.rules.checked = setup_.rules.checked.without({breach->kind});
    }
  }

  void add_successors(Transition step) {
    ProcessView& after = step.after;
    abstraction_.hide_members(after.process.state, Holder::process, after.process.id);
    for (Send& send : stepper_.sends()) {
      abstraction_.hide_members(send.body, Holder::message);
      std::vector<RawId> ids = abstraction_.ids_in(send.body);
      after.is_known |=
          names(ids, after.process.id) || has_open_collection(*setup_.algorithm, send.body);
      step.sent.push_back(
          {{arc_at(after.zone, send.port), send.port, std::move(send.body)}, std::move(ids)});
    }
    if (is_counting_ && !count(step)) {
      return;
    }
    judge(step);
    if (delivered_) {
      Record& record = after.received[number(opposite(delivered_->direction))];
      record = after_passage(record, delivered_ids_);
    }
    const std::size_t first_reaction = reactions_.size();
    for (auto& [view, ids] : step.sent) {
      ids.insert(ids.begin(), view.origin);
      Record& record = after.sent[number(view.direction)];
      view.before = std::exchange(record, after_passage(record, ids));
      const std::uint32_t index = views_.add(std::move(view), step_);
      if (step_.message) {
        reactions_.push_back(
            {{}, {*step_.message, index}, carried_ids(delivered_ids_, ids, after.process.id)});
      }
    }
    const Move move{*step_.process, views_.add(std::move(after), step_)};
    moves_.push_back(move);
    for (Reaction& reaction : std::span(reactions_).subspan(first_reaction)) {
      reaction.process = move;
    }
  }

  // False if the step breaks up the procession. A can be chosen as the first to do that.
  bool count(Transition& step) {
    ProcessView& after = step.after;
    if (!follow_trails(step, hypothesis_)) {
      if (after.zone == Zone::a || after.zone == Zone::b) {
        refute(Fact::only_b_is_elected, "does not pass on exactly one message");
      }
      return false;
    }
    for (Sent& sent : step.sent) {
      counters_.restate(sent.view.body, Holder::message,
                        sent.view.origin == after.process.id ? Distance::begins : Distance::grows);
    }
    const bool counts_on = hypothesis_.has_procession() && after.awaited == HopsLeft::more;
    const Distance distance = step.is_first() ? Distance::begins : Distance::grows;
    counters_.restate(after.process.state, Holder::process,
                      counts_on ? distance : Distance::has_none);
    return true;
  }

  void judge(Transition& step) {
    Facts defeated = follow_tokens(step, hypothesis_, invariant_);
    const Process& process = step.after.process;
    defeated.add_if((step.after.zone == Zone::a || step.after.zone == Zone::b) &&
                        process.decision != RawId::unset && !process.is_leader(),
                    Fact::nobody_follows);
    for (const Fact fact : enumerators<Fact>()) {
      if (defeated.has(fact) && sought(setup_, hypothesis_).has(fact)) {
        refute(fact);
      }
    }
  }

  void check_termination() {
    if (const auto endless = rank_views(invariant_, moves_, reactions_)) {
      step_ = views_.step_of(endless->process.from, endless->message.from);
      step_.rests_on_unknown = !outcomes_.thresholds().empty();
      delivered_ = invariant_.messages[endless->message.from];
      refute(Fact::every_run_ends);
    }
  }

  std::string text_of_step() const {
    return step_text(*setup_.algorithm, invariant_, is_counting_,
                     invariant_.processes[*step_.process],
                     delivered_ ? &delivered_->body : nullptr);
  }

  void refute(Fact fact, std::string_view deed = {}) {
    if (!findings_.obstacles.contains(fact)) {
      findings_.obstacles[fact] = views_.obstacle_at(
          step_, fmt::format("with B as {}, the proof cannot rule out that {} and {}",
                             description_of_b(hypothesis_), text_of_step(),
                             deed.empty() ? deed_against(fact) : deed));
    }
  }

  void run_out(std::string_view limit) {
    const std::vector<std::string> counters = abstraction_.plain_counters();
    if (counters.empty()) {
      give_up(fmt::format("the states and messages of rings of every size were not all found {}",
                          limit),
              true);
    } else {
      give_up(plain_counter_advice(counters), true);
      findings_.thresholds.insert(guessed_threshold);
    }
  }

  void give_up(std::string reason, bool is_final) {
    if (!has_failed()) {
      step_.rests_on_unknown = true;
      findings_.is_final = is_final;
      findings_.obstacles[Fact::only_b_is_elected] =
          views_.obstacle_at(is_final ? Origin() : step_, std::move(reason));
    }
  }

  Setup setup_;
  const Hypothesis& hypothesis_;
  const Effort& effort_;
  Abstraction& abstraction_;
  Invariant& invariant_;
  Findings& findings_;
  Limits& limits_;
  bool is_counting_;
  SizeAsTerm size_as_term_;
  Views views_;
  Counters counters_;
  Outcomes outcomes_;
  Stepper stepper_;
  std::map<std::tuple<Zone, Port, Record>, Lane> lanes_;
  std::vector<Move> moves_;
  std::vector<Reaction> reactions_;
  // The step that is being taken.
  Origin step_;
  std::optional<MessageView> delivered_;
  std::vector<RawId> delivered_ids_;
};

}  // namespace

Findings find_invariants(const Setup& setup, const Hypothesis& hypothesis, const Effort& effort,
                         Limits& limits) {
  const auto [beaten, winning] = hypothesis.winner == Winner::largest ? std::pair(low_id, high_id)
                                                                      : std::pair(high_id, low_id);
  Findings findings{{hypothesis, {{RawId::unset, winning}, {beaten, winning}}}};
  if (hypothesis.among_initiators) {
    findings.certificate.invariants.push_back({winning, beaten});
  }
  findings.certificate.open_collections = effort.growth.collections;
  for (Invariant& invariant : findings.certificate.invariants) {
    // With counting, Counters has settled the integers.
    Abstraction abstraction(*setup.algorithm, effort.growth, hypothesis.winner,
                            effort.is_exact || hypothesis.counts_in(invariant));
    while (!Fixpoint(setup, effort, abstraction, invariant, findings, limits).run()) {
      invariant = {invariant.a, invariant.b};
    }
    if (findings.has_missed(effort)) {
      return findings;
    }
  }
  const Facts followed = sought(setup, hypothesis);
  for (const Fact fact : enumerators<Fact>()) {
    findings.certificate.facts.add_if(followed.has(fact) && !findings.obstacles.contains(fact),
                                      fact);
  }
  return findings;
}

}  // namespace ringbound::two_arcs
