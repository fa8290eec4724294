#include "explorer/prove/shrinking_ring/checker/checker.hpp"

#include <algorithm>

#include "explorer/prove/shrinking_ring/checker/table.hpp"

namespace ringbound::shrinking_ring::checker {
namespace {

constexpr const char* unlisted = "a process can reach a state that the search has not listed";
constexpr const char* unlike_the_table =
    "what a process does in a phase depends on more than the ids that it and its neighbours hold";

class Checker {
 public:
  Checker(const Certificate& certificate, const Setup& setup, const Handlers& handlers)
      : certificate_(certificate),
        setup_(setup),
        handlers_(handlers),
        last_(certificate, handlers) {
    for (const Stage& stage : certificate.stages) {
      tables_.emplace_back(certificate, stage, handlers);
      keeps_own_id_ = keeps_own_id_ && stage.taken_over == certificate.own_place();
      std::set<std::string>& forms = actives_.emplace_back();
      for (const Active& active : stage.actives) {
        forms.insert(form_of(active));
      }
    }
    for (const Process& relay : certificate.relays) {
      relays_.insert(form_of({relay}));
    }
  }

  Confirmed run() {
    check(!is_two_way() || keeps_own_id_, "on a two-way ring, a survivor takes over another id");
    check_start(Handler::start);
    if (setup_.can_be_woken()) {
      check_start(Handler::wake);
    }
    for (std::size_t stage = 0; stage < tables_.size(); ++stage) {
      tables_[stage].check_facts();
      const std::vector<Row> rows = tables_[stage].rows();
      for (const Row& row : rows) {
        check_relays_pass_on(row);
      }
      for (const Active& active : certificate_.stages[stage].actives) {
        check_active(active, stage, rows);
        last_.check_from(active, tables_[stage].opening(active.held));
      }
    }
    return {last_.ending(), winner()};
  }

 private:
  // A process, and all that it has sent since some moment.
  struct Run {
    Process process;
    Streams sent;
  };

  bool is_two_way() const { return certificate_.ports.size() == 2; }

  std::string form_of(const Active& active) const {
    return handlers_.form({{active.held}, {}, {active.process}});
  }

  void check_sent(const Run& run, const Streams& expected, const char* reason) const {
    check(handlers_.text(run.sent) == handlers_.text(expected), reason);
    check(run.process.decision == RawId::unset,
          "a process may decide while several are still active");
  }

  void check_begins_phase(const Run& run, RawId held, std::size_t stage, const char* reason) const {
    check_sent(run, tables_[stage].opening(held), reason);
    check(actives_[stage].contains(form_of({run.process, held})), reason);
  }

  // Fact 3. A process that is woken must act as one that starts and then receives.
  void check_start(Handler handler) const {
    constexpr RawId id{1};
    Run run{{}, handlers_.nothing_sent()};
    run.process = handlers_.start(id, handler, run.sent);
    check_begins_phase(run, id, 0,
                       handler == Handler::start ? "a process does not start by sending its id"
                                                 : "`wake` does not do the same as `start`");
  }

  // Fact 4.
  void check_active(const Active& active, std::size_t stage, const std::vector<Row>& rows) {
    const Values state{{active.held}, {}, {active.process}};
    for (const Row& any_row : rows) {
      for (const auto& [of_state, of_window] : handlers_.merges(state, {any_row.window})) {
        const std::vector<RawId> window = handlers_.renamed({any_row.window}, of_window).ids;
        if (window[certificate_.own_place()] != of_state.at(active.held)) {
          continue;
        }
        const Process process = handlers_.renamed(state, of_state).processes[0];
        const Row row = tables_[stage].row_for(window);
        for (std::size_t first = 0; first < certificate_.ports.size(); ++first) {
          check_end_of_phase(run_phase(process, row, first), row, certificate_.stages[stage]);
          if (is_two_way()) {
            check_early_message(process, row, first, tables_[certificate_.stages[stage].next]);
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

  void check_end_of_phase(const Run& run, const Row& row, const Stage& stage) {
    const RawId held = row.window[stage.taken_over];
    if (!row.survives) {
      check_sent(run, handlers_.nothing_sent(), unlike_the_table);
      check(relays_.contains(form_of({run.process})), unlisted);
    } else if (certificate_.leaves_one(row)) {
      last_.check_from({run.process, held}, run.sent);
    } else {
      check_begins_phase(run, held, stage.next, unlike_the_table);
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
      check(handlers_.text(Values{.processes = {ahead.process}}) ==
                handlers_.text(Values{.processes = {in_turn.process}}),
            reason);
    }
  }

  // Fact 5.
  void check_relays_pass_on(const Row& row) {
    for (const Exchange& exchange : row.sent) {
      for (std::size_t port = 0; port < exchange.size(); ++port) {
        const Values message{.messages = {exchange[port]}};
        if (passed_on_.emplace(port, handlers_.form(message)).second) {
          for (const Process& relay : certificate_.relays) {
            check_relay({.processes = {relay}}, port, message);
          }
        }
      }
    }
  }

  void check_relay(const Values& relay, std::size_t port, const Values& message) const {
    for (const auto& [of_relay, of_message] : handlers_.merges(relay, message)) {
      Run run{handlers_.renamed(relay, of_relay).processes[0], handlers_.nothing_sent()};
      const auto is_own = [&](const auto& name) { return name.second == run.process.id; };
      if (keeps_own_id_ && std::ranges::any_of(of_message, is_own)) {
        continue;
      }
      Streams expected = run.sent;
      expected[port] = handlers_.renamed(message, of_message).messages;
      handlers_.deliver(run.process, port, expected[port][0], run.sent);
      check_sent(run, expected,
                 "a process that has dropped out may not pass a message on as it is");
      check(relays_.contains(form_of({run.process})), unlisted);
    }
  }

  Winner winner() const {
    for (const Winner extreme : {Winner::largest, Winner::smallest}) {
      const auto keeps = [&](const Table& table) { return table.keeps(extreme); };
      if (last_.ending().elects_held_id && std::ranges::all_of(tables_, keeps)) {
        return extreme;
      }
    }
    return Winner::any;
  }

  const Certificate& certificate_;
  const Setup& setup_;
  const Handlers& handlers_;
  LastActive last_;
  std::vector<Table> tables_;
  bool keeps_own_id_ = true;
  std::vector<std::set<std::string>> actives_;
  std::set<std::string> relays_;
  std::set<std::pair<std::size_t, std::string>> passed_on_;
};

}  // namespace

Confirmed confirm(const Certificate& certificate, const Setup& setup, Stepper& stepper,
                  const Limits& limits) {
  const std::vector<Port>& ports = certificate.ports;
  const bool is_one_way = ports.size() == 1 && certificate.rounds >= 1;
  const bool is_two_way = ports.size() == 2 && ports[0] != ports[1] && certificate.rounds == 1;
  check((is_one_way || is_two_way) && !certificate.stages.empty(), "there is no phase");
  const Handlers handlers(*setup.algorithm, stepper, ports, limits);
  return Checker(certificate, setup, handlers).run();
}

}  // namespace ringbound::shrinking_ring::checker
