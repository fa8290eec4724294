#include "explorer/prove/shrinking_ring/checker/checker.hpp"

#include <algorithm>

#include "explorer/prove/shrinking_ring/checker/last_active.hpp"
#include "explorer/prove/shrinking_ring/checker/relaying.hpp"
#include "explorer/prove/shrinking_ring/checker/small_ring.hpp"

namespace ringbound::shrinking_ring::checker {
namespace {

constexpr const char* unlisted = "a process can reach a state that the search has not listed";
constexpr const char* decides_early = "a process may decide while several are still active";
constexpr const char* unlike_the_table =
    "what a process does in a phase depends on more than the ids that it and its neighbours hold";

// The stage after this one, with its terms in the lap of this one.
Stage stage_after(const Stage& stage, const Certificate& certificate, Terms& terms) {
  Stage next = certificate.stages[stage.next];
  if (stage.next_lap == NextLap::same) {
    return next;
  }
  const auto move = [&](const Term& term) {
    return stage.next_lap == NextLap::first ? term.at_lap(0) : term.at_next_lap();
  };
  for (Active& active : next.actives) {
    active.process = terms.changed({.processes = {active.process}}, move).processes[0];
  }
  for (Row& row : next.rows) {
    for (std::vector<Exchange>* rounds : {&row.sent, &row.received}) {
      for (Exchange& exchange : *rounds) {
        exchange = terms.changed({.messages = exchange}, move).messages;
      }
    }
  }
  return next;
}

class Checker {
 public:
  Checker(const Certificate& certificate, const Setup& setup, const Handlers& handlers,
          Terms& terms)
      : certificate_(certificate),
        setup_(setup),
        handlers_(handlers),
        terms_(terms),
        last_(certificate, handlers, terms, ending_) {
    for (const Stage& stage : certificate.stages) {
      tables_.emplace_back(certificate, stage, handlers);
      keeps_own_id_ = keeps_own_id_ && stage.taken_over == certificate.own_place();
      check(!certificate.owners_listen || stage.taken_over + 1 >= certificate.own_place(),
            "a survivor takes over an id from further away than the next active process");
    }
    for (const Process& relay : certificate.relays) {
      const std::string form = form_of({relay});
      check(form_of_relay(relay) == form, unlisted);
      relays_.insert(form);
    }
  }

  Confirmed run() {
    check(!is_two_way() || keeps_own_id_, "on a two-way ring, a survivor takes over another id");
    check_start(Handler::start);
    if (setup_.can_be_woken()) {
      check_start(Handler::wake);
    }
    for (std::size_t index = 0; index < tables_.size(); ++index) {
      const Stage& stage = certificate_.stages[index];
      const Table& table = tables_[index];
      const Stage next_stage = stage_after(stage, certificate_, terms_);
      const Beginning next = beginning_of(next_stage);
      table.check_facts();
      for (const Row& row : table.rows()) {
        check_relays_pass_on(row);
      }
      for (const Active& active : stage.actives) {
        check_active(active, stage, table, next);
        if (!certificate_.owners_listen) {
          last_.check_from(active, table.opening(active.held));
        }
      }
      if (certificate_.owners_listen) {
        check_small_rings(certificate_, stage, table, handlers_, ending_);
      }
    }
    if (terms_.has_met_a_key) {
      check_no_real_phase_has_terms();
    }
    return {ending_, winner()};
  }

 private:
  // A process, and all that it has sent since some moment.
  struct Run {
    Process process;
    Streams sent;
  };

  // How a phase of some stage may begin.
  struct Beginning {
    Table table;
    std::set<std::string> actives = {};
  };

  Beginning beginning_of(const Stage& stage) const {
    Beginning beginning{{certificate_, stage, handlers_}};
    for (const Active& active : stage.actives) {
      beginning.actives.insert(form_of(active));
    }
    return beginning;
  }

  bool is_two_way() const { return certificate_.ports.size() == 2; }

  std::string form_of(const Active& active) const {
    return handlers_.form({{active.held}, {}, {active.process}});
  }

  // A relay outlasts the lap, so it may keep no term.
  std::string form_of_relay(const Process& relay) const {
    const auto forget = [&](const Term& term) {
      const std::optional<std::int64_t> constant = term.as_constant();
      return constant && std::abs(*constant) < certificate_.relays_forget_from ? term
                                                                               : Term::open();
    };
    return certificate_.relays_forget_from
               ? form_of({terms_.changed({.processes = {relay}}, forget).processes[0]})
               : form_of({relay});
  }

  void check_sent(const Run& run, const Streams& expected, const char* reason) const {
    check(handlers_.text(run.sent) == handlers_.text(expected), reason);
    check(run.process.decision == RawId::unset, decides_early);
  }

  void check_begins_phase(const Run& run, RawId held, const Beginning& next,
                          const char* reason) const {
    check_sent(run, next.table.opening(held), reason);
    check(next.actives.contains(form_of({run.process, held})), reason);
  }

  // Fact 3. A process that is woken must act as one that starts and then receives.
  void check_start(Handler handler) const {
    constexpr RawId id{1};
    Run run{{}, handlers_.nothing_sent()};
    run.process = handlers_.start(id, handler, run.sent);
    check_begins_phase(run, id, beginning_of(certificate_.stages[0]),
                       handler == Handler::start ? "a process does not start by sending its id"
                                                 : "`wake` does not do the same as `start`");
  }

  // Fact 4.
  void check_active(const Active& active, const Stage& stage, const Table& table,
                    const Beginning& next) {
    const Values state{{active.held}, {}, {active.process}};
    for (const Row& any_row : table.rows()) {
      for (const auto& [of_state, of_window] : handlers_.merges(state, {any_row.window})) {
        const std::vector<RawId> window = handlers_.renamed({any_row.window}, of_window).ids;
        if (window[certificate_.own_place()] != of_state.at(active.held)) {
          continue;
        }
        const Process process = handlers_.renamed(state, of_state).processes[0];
        if (certificate_.owners_listen &&
            std::count(window.begin(), window.end() - 1, process.id) > 0) {
          continue;
        }
        const Row row = table.row_for(window);
        for (std::size_t first = 0; first < certificate_.ports.size(); ++first) {
          check_end_of_phase(run_phase(process, row, first), row, stage, next);
          if (is_two_way()) {
            check_early_message(process, row, first, next.table);
          }
        }
      }
    }
  }

  // Returns with what the last step has sent. On a two-way ring, `first` delivers first.
  Run run_phase(const Process& process, const Row& row, std::size_t first) const {
    Run run{process, handlers_.nothing_sent()};
    for (std::size_t round = 0; round < certificate_.rounds; ++round) {
      if (round > 0) {
        check_sent(run, as_streams(row.sent[round]), unlike_the_table);
        run.sent = handlers_.nothing_sent();
      }
      handlers_.deliver(run.process, first, row.received[round][first], run.sent);
      if (is_two_way()) {
        check_sent(run, handlers_.nothing_sent(), "a process may send before both sides answer");
        handlers_.deliver(run.process, 1 - first, row.received[round][1 - first], run.sent);
      }
    }
    return run;
  }

  void check_end_of_phase(const Run& run, const Row& row, const Stage& stage,
                          const Beginning& next) {
    const RawId held = row.window[stage.taken_over];
    if (!row.survives) {
      check_sent(run, handlers_.nothing_sent(), unlike_the_table);
      check(relays_.contains(form_of_relay(run.process)), unlisted);
    } else if (certificate_.leaves_one(row)) {
      last_.check_from({run.process, held}, run.sent);
    } else {
      check_begins_phase(run, held, next, unlike_the_table);
    }
  }

  // One side's message of the next phase may come before the other side's of this one. It must wait
  // in silence, and then have the effect that it would have had in its turn.
  void check_early_message(const Process& process, const Row& row, std::size_t side,
                           const Table& next) const {
    constexpr const char* reason =
        "a message that arrives a phase early is not simply kept until its turn";
    const Values scene{row.window, row.received[0], {process}};
    const Values any_early{{RawId{1}}, next.opening(RawId{1})[side]};
    for (const auto& [of_scene, of_early] : handlers_.merges(scene, any_early)) {
      if (of_early.at(RawId{1}) == of_scene.at(process.id)) {
        continue;
      }
      const Values placed = handlers_.renamed(scene, of_scene);
      const Object early = handlers_.renamed(any_early, of_early).messages[0];
      Run in_turn{placed.processes[0], handlers_.nothing_sent()};
      handlers_.deliver(in_turn.process, side, placed.messages[side], in_turn.sent);
      Run ahead = in_turn;
      handlers_.deliver(in_turn.process, 1 - side, placed.messages[1 - side], in_turn.sent);
      handlers_.deliver(in_turn.process, side, early, in_turn.sent);
      handlers_.deliver(ahead.process, side, early, ahead.sent);
      check_sent(ahead, handlers_.nothing_sent(), reason);
      handlers_.deliver(ahead.process, 1 - side, placed.messages[1 - side], ahead.sent);
      check_sent(ahead, in_turn.sent, reason);
      check(row.survives ? handlers_.text(Values{.processes = {ahead.process}}) ==
                               handlers_.text(Values{.processes = {in_turn.process}})
                         : relays_.contains(form_of_relay(ahead.process)),
            reason);
    }
  }

  // Fact 5.
  void check_relays_pass_on(const Row& row) {
    for (std::size_t port = 0; port < certificate_.ports.size(); ++port) {
      Values stream;
      for (const Exchange& exchange : row.sent) {
        stream.messages.push_back(exchange[port]);
      }
      if (passed_on_.emplace(port, handlers_.form(stream)).second) {
        for (const Process& relay : certificate_.relays) {
          check_relay({.processes = {relay}}, port, stream);
        }
      }
    }
  }

  void check_relay(const Values& relay, std::size_t port, const Values& stream) const {
    for (const auto& [of_relay, of_stream] : handlers_.merges(relay, stream)) {
      std::vector<Process> states = handlers_.renamed(relay, of_relay).processes;
      const auto is_own = [&](const auto& name) { return name.second == states[0].id; };
      if ((keeps_own_id_ || certificate_.owners_listen) && std::ranges::any_of(of_stream, is_own)) {
        continue;
      }
      for (const Object& message : handlers_.renamed(stream, of_stream).messages) {
        for (const Process& before : std::exchange(states, {})) {
          std::ranges::move(after_relaying(before, port, message, handlers_, terms_),
                            std::back_inserter(states));
        }
      }
      for (const Process& after : states) {
        check(after.decision == RawId::unset, decides_early);
        check(relays_.contains(form_of_relay(after)), unlisted);
      }
    }
  }

  void check_no_real_phase_has_terms() const {
    for (std::size_t phase = 1, stage = 0; phase < all_phases; ++phase) {
      check(certificate_.stages[stage].next_lap == NextLap::same, "the phase is used as a key");
      stage = certificate_.stages[stage].next;
    }
  }

  Winner winner() const {
    for (const Winner extreme : {Winner::largest, Winner::smallest}) {
      const auto keeps = [&](const Table& table) { return table.keeps(extreme); };
      const bool elects_it =
          extreme == Winner::largest ? ending_.elects_the_largest : ending_.elects_the_smallest;
      if (elects_it && std::ranges::all_of(tables_, keeps)) {
        return extreme;
      }
    }
    return Winner::any;
  }

  const Certificate& certificate_;
  const Setup& setup_;
  const Handlers& handlers_;
  Terms& terms_;
  Ending ending_;
  LastActive last_;
  std::vector<Table> tables_;
  bool keeps_own_id_ = true;
  std::set<std::string> relays_;
  std::set<std::pair<std::size_t, std::string>> passed_on_;
};

}  // namespace

Confirmed confirm(const Certificate& certificate, const Setup& setup, Stepper& stepper,
                  Terms& terms, const Limits& limits) {
  const std::vector<Port>& ports = certificate.ports;
  const bool is_one_way = ports.size() == 1 && certificate.rounds >= 1;
  const bool is_two_way = ports.size() == 2 && ports[0] != ports[1] && certificate.rounds == 1 &&
                          !certificate.owners_listen;
  check((is_one_way || is_two_way) && !certificate.stages.empty(), "there is no phase");
  const auto keeps_the_lap = [](const Stage& stage) { return stage.next_lap == NextLap::same; };
  check(certificate.relays_forget_from || std::ranges::all_of(certificate.stages, keeps_the_lap),
        unlisted);
  const Handlers handlers(*setup.algorithm, stepper, ports, limits);
  return Checker(certificate, setup, handlers, terms).run();
}

}  // namespace ringbound::shrinking_ring::checker
