// The reference checker's model: configurations, the actions that are possible, and the rules.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "reference_checker.hpp"

namespace ringbound::reference {

using abi::Handler;
using abi::RawId;

inline std::string text_of(RawId id) {
  return std::to_string(static_cast<std::uint64_t>(id));
}

struct Printer final : abi::FieldWriter {
  std::string printed;

  void null() override { printed += "null "; }
  void boolean(bool value) override { printed += value ? "true " : "false "; }
  void integer(bool negative, std::uint64_t magnitude) override {
    printed += (negative ? "-" : "") + std::to_string(magnitude) + " ";
  }
  void text(std::string_view value) override {
    printed += std::to_string(value.size()) + ":" + std::string(value);
  }
  void id(RawId value) override {
    printed += value == RawId::unset ? "unset " : "#" + text_of(value) + " ";
  }
  void begin_list() override { printed += "["; }
  void end_list() override { printed += "]"; }
  void begin_record() override { printed += "{"; }
  void key(std::string_view name) override { printed.append(".").append(name).append("="); }
  void end_record() override { printed += "}"; }
  void tag(std::uint64_t kind) override { printed += "<" + std::to_string(kind) + ">"; }
};

struct Message {
  abi::Object body;
  std::string text;
  bool has_arrived;  // In rounds, only from the round after it was sent.
  // Among the sends of its round. It is kept only where an invariant can see it.
  std::size_t number = 0;
};

struct Process {
  abi::Object fields;
  std::string text;  // Of the fields. Empty until it has started.
  std::optional<RawId> follows;
  std::set<std::uint64_t> alarms;
  std::vector<std::vector<Message>> incoming{2};  // By its own names for the ports.
  std::string output;
  bool has_timer = false;
  bool crashed = false;
  bool stopped = false;  // Then it has `crashed` too.
  bool has_said_it_lost = false;
  bool output_is_final = false;
  bool is_initiator = true;

  bool has_to_start() const { return is_initiator && !has_started(); }
  bool has_started() const { return !text.empty(); }
};

struct State {
  std::vector<Process> processes;
  std::uint64_t round = 0;  // It stays 0 for an algorithm without `tick`, which must not read it.
  std::multiset<std::string> spent = {};  // The faults.
  std::size_t numbered = 0;               // In this round.

  std::string text() const {
    std::string text = std::accumulate(spent.begin(), spent.end(), std::to_string(round));
    for (const Process& process : processes) {
      text.append("\n").append(process.text).append(process.output);
      text.append(process.has_timer ? "timer" : "").append(process.crashed ? "crashed" : "");
      text.append(process.stopped ? "stopped" : "");
      text.append(process.follows            ? text_of(*process.follows)
                  : process.has_said_it_lost ? "lost"
                                             : "");
      text.append(process.output_is_final ? "final" : "");
      for (const std::uint64_t alarm : process.alarms) {
        text.append("@").append(std::to_string(alarm));
      }
      for (const std::vector<Message>& channel : process.incoming) {
        text.append("|");
        for (const Message& message : channel) {
          text.append(message.text).append(message.has_arrived ? "," : ";");
          text.append(message.number, '+');
        }
      }
    }
    return text;
  }
};

inline State initial_state(const Problem& problem) {
  State state{std::vector(problem.ids.size(), Process{problem.algorithm->initial_state()})};
  for (const std::size_t position : problem.passive) {
    state.processes[position].is_initiator = false;
  }
  for (std::size_t position = 0; position < problem.degrees.size(); ++position) {
    state.processes[position].incoming.resize(problem.degrees[position]);
  }
  return state;
}

struct Action {
  enum class Kind {
    start,
    deliver,
    tick,
    next_round,
    timeout,
    pass,
    lose,
    duplicate,
    crash,
    stop,
    early
  };
  Kind kind;
  std::size_t position = 0;
  std::size_t port = 0;
  std::size_t place = 0;

  bool is_fault() const { return kind >= Kind::lose; }
  std::string name() const {
    return std::array{"start", "deliver",   "tick",  "next round", "timeout", "pass",
                      "lose",  "duplicate", "crash", "stop",       "early"}
        .at(static_cast<std::size_t>(kind));
  }
};

inline bool has_messages(const State& state) {
  return std::ranges::any_of(state.processes, [](const Process& process) {
    return !std::ranges::all_of(process.incoming, &std::vector<Message>::empty);
  });
}

inline std::uint64_t first_alarm(const State& state) {
  std::uint64_t first = unbounded;
  for (const Process& process : state.processes) {
    first = process.alarms.empty() ? first : std::min(first, *process.alarms.begin());
  }
  return first;
}

inline bool timers_are_due(const State& state) {
  return !has_messages(state) && std::ranges::all_of(state.processes, [](const Process& process) {
    return !process.has_to_start() || process.crashed;
  });
}

inline bool has_ended(const State& state) {
  return timers_are_due(state) && first_alarm(state) == unbounded &&
         std::ranges::none_of(state.processes, &Process::has_timer);
}

inline bool may_spend(const Problem& problem, const State& state, const std::string& fault) {
  return problem.faults.contains(fault) && state.spent.count(fault) < problem.faults.at(fault) &&
         state.spent.size() < problem.faults_in_all && !has_ended(state);
}

inline bool may_stop(const State& state, std::size_t at) {
  return !state.processes[at].crashed &&
         std::ranges::count(state.processes, false, &Process::crashed) > 1;
}

// The process and the port at the other end of a port's link.
inline std::pair<std::size_t, std::size_t> far_end(const Problem& problem, std::size_t at,
                                                   std::size_t port) {
  if (!problem.links.empty()) {
    return problem.links[at].at(port);
  }
  const std::size_t size = problem.ids.size();
  const bool goes_up = (port == 1) != problem.swapped.contains(at);
  const std::size_t other = (at + (goes_up ? 1 : size - 1)) % size;
  return {other, goes_up != problem.swapped.contains(other) ? 0 : 1};
}

// In rounds, what a process has sent just before it stopped is lost for free.
inline bool is_free_loss(const Problem& problem, const State& state, Action action) {
  return problem.in_rounds && action.kind == Action::Kind::lose &&
         state.processes[far_end(problem, action.position, action.port).first].stopped;
}

inline std::vector<Action> faults_between_rounds(const Problem& problem, const State& state) {
  std::vector<Action> faults;
  for (std::size_t at = 0; at < problem.ids.size(); ++at) {
    if (may_spend(problem, state, "stop") && may_stop(state, at)) {
      faults.push_back({Action::Kind::stop, at});
    }
    for (std::size_t port = 0; port < state.processes[at].incoming.size(); ++port) {
      for (std::size_t place = 0; place < state.processes[at].incoming[port].size(); ++place) {
        const Action loss{Action::Kind::lose, at, port, place};
        if (may_spend(problem, state, "lose") || is_free_loss(problem, state, loss)) {
          faults.push_back(loss);
        }
      }
    }
  }
  return faults;
}

inline std::vector<Action> actions_of(const Problem& problem, const State& state, std::size_t at) {
  using Kind = Action::Kind;
  const Process& process = state.processes[at];
  std::vector<Action> actions;
  const auto add_if = [&](bool is_possible, Action action) {
    if (is_possible && (!action.is_fault() || may_spend(problem, state, action.name()))) {
      actions.push_back(action);
    }
  };
  add_if(process.has_to_start() && !process.crashed, {Kind::start, at});
  const bool can_receive =
      !process.crashed && (!process.has_to_start() || problem.algorithm->defines(Handler::wake));
  for (std::size_t port = 0; port < process.incoming.size(); ++port) {
    for (std::size_t place = 0; place < process.incoming[port].size(); ++place) {
      const bool is_next =
          process.incoming[port][place].has_arrived && (place == 0 || problem.unordered);
      add_if(is_next && can_receive, {Kind::deliver, at, port, place});
      add_if(is_next && can_receive, {Kind::duplicate, at, port, place});
      add_if(is_next && process.crashed, {Kind::pass, at, port, place});
      add_if(!problem.in_rounds, {Kind::lose, at, port, place});
    }
  }
  add_if(process.alarms.contains(state.round), {Kind::tick, at});
  if (process.has_timer) {
    add_if(true, {timers_are_due(state) ? Kind::timeout : Kind::early, at});
  }
  add_if(!process.follows && !process.crashed &&
             std::ranges::count(state.processes, false, &Process::crashed) > 1,
         {Kind::crash, at});
  add_if(!problem.in_rounds && may_stop(state, at), {Kind::stop, at});

  // In a round each process keeps to the order above.
  if (problem.in_rounds && actions.size() > 1) {
    actions.erase(actions.begin() + 1, actions.end());
  }
  return actions;
}

// Whether their sends fit is not asked. There are none once the execution has ended.
inline std::vector<Action> possible_actions(const Problem& problem, const State& state) {
  std::vector<Action> actions;
  for (std::size_t position = 0; position < problem.ids.size(); ++position) {
    std::ranges::copy(actions_of(problem, state, position), std::back_inserter(actions));
  }
  const bool is_between_rounds =
      problem.in_rounds &&
      (actions.empty() || std::ranges::none_of(state.processes, &Process::has_started));
  const std::vector<Action> faults =
      is_between_rounds ? faults_between_rounds(problem, state) : std::vector<Action>();
  if (problem.in_rounds && actions.empty() && !has_ended(state)) {
    actions.push_back({Action::Kind::next_round});
  }
  // Only an invariant can tell which process goes first in a round. Without one it is left open.
  if (problem.in_rounds && problem.invariant && !actions.empty()) {
    const Action first = std::ranges::min(actions, {}, [&](Action action) {
      const auto& channel = state.processes[action.position].incoming[action.port];
      return std::tuple(action.kind, action.port,
                        action.kind == Action::Kind::deliver ? channel[0].number : 0);
    });
    actions.assign(1, first);
  }
  actions.insert(actions.end(), faults.begin(), faults.end());
  return actions;
}

// The values of the fields of that name in printed text, which must be numbers or ids.
inline std::string fields_named(const std::string& printed, std::string_view name, bool sorted) {
  std::vector<std::string> values;
  const std::string key = "." + std::string(name) + "=";
  for (auto at = printed.find(key); at != std::string::npos; at = printed.find(key, at + 1)) {
    values.push_back(printed.substr(at, printed.find(' ', at) - at));
  }
  if (sorted) {
    std::ranges::sort(values);
  }
  return std::accumulate(values.begin(), values.end(), std::string());
}

inline std::string attribute_of(const Problem& problem, const Process& process, std::size_t at,
                                std::string_view what, std::string_view name) {
  Printer printer;
  if (what == "id") {
    printer.id(problem.ids[at]);
  } else if (what == "input" && !problem.inputs.empty()) {
    printer.integer(problem.inputs[at] < 0, std::abs(problem.inputs[at]));
  } else if (what == "output" && !process.output.empty()) {
    return process.output;
  } else if (what == "decision" && process.follows) {
    printer.text(process.follows == problem.ids[at] ? "leader" : "follower");
  } else if (what == "decision" && process.has_said_it_lost) {
    printer.text("lost");
  } else if (what == "started" || what == "crashed") {
    printer.boolean(what == "started" ? process.has_started() : process.crashed);
  } else if (what == "swapped") {
    printer.boolean(problem.swapped.contains(at));
  } else if (what == "field") {
    return fields_named(process.text, name, false);
  } else if (what == "incoming_count") {
    std::size_t count = 0;
    for (const std::vector<Message>& channel : process.incoming) {
      count += channel.size();
    }
    printer.integer(false, count);
  } else if (what == "neighbours" || what == "weights") {
    printer.begin_list();
    for (const auto& [port, far] : problem.links.at(at)) {
      printer.integer(false, what == "weights"
                                 ? static_cast<std::size_t>(problem.weights[at].at(port))
                                 : far.first);
    }
    printer.end_list();
  } else if (what == "incoming_field") {
    for (const std::vector<Message>& channel : process.incoming) {
      std::ranges::for_each(channel, [&](const Message& one) { printer.printed += one.text; });
    }
    return fields_named(printer.printed, name, problem.unordered);
  } else {
    printer.null();
  }
  return printer.printed;
}

inline bool meets(const Problem& problem, const State& state, const Condition& condition) {
  return !condition || condition(problem.ids.size(), [&](std::size_t at, auto what, auto name) {
    return attribute_of(problem, state.processes[at], at, what, name);
  });
}

inline std::vector<RawId> leaders_of(const Problem& problem, const State& state) {
  std::vector<RawId> leaders;
  for (std::size_t position = 0; position < problem.ids.size(); ++position) {
    if (state.processes[position].follows == problem.ids[position] &&
        !state.processes[position].stopped) {
      leaders.push_back(problem.ids[position]);
    }
  }
  return leaders;
}

inline std::set<std::string> broken_by_decisions(const Problem& problem, const State& state) {
  std::set<std::string> valid;
  for (const std::int64_t input : problem.inputs) {
    valid.insert(std::to_string(input) + " ");
  }
  if (problem.agreement == "coordinated-attack" && !state.spent.empty()) {
    valid.insert("0 ");
  }
  std::set<std::string> decided;
  for (const Process& process : state.processes) {
    if (process.output_is_final && !process.crashed) {
      decided.insert(process.output == "true "    ? "1 "
                     : process.output == "false " ? "0 "
                                                  : process.output);
    }
  }
  std::set<std::string> broken;
  if (decided.size() > 1) {
    broken.insert("disagreement");
  }
  if (!std::ranges::includes(valid, decided)) {
    broken.insert("invalid");
  }
  return broken;
}

inline std::set<std::string> broken_at_end(const Problem& problem, const State& state) {
  if (!problem.agreement.empty()) {
    const auto is_done = [](const Process& one) { return one.crashed || one.output_is_final; };
    return std::ranges::all_of(state.processes, is_done) ? std::set<std::string>()
                                                         : std::set<std::string>{"undecided"};
  }
  const std::vector<RawId> leaders = leaders_of(problem, state);
  std::vector<RawId> alive;
  std::vector<std::optional<RawId>> decisions;
  std::size_t excused = 0;  // They have only lost, and that is enough.
  for (std::size_t position = 0; position < problem.ids.size(); ++position) {
    if (const Process& process = state.processes[position]; !process.crashed) {
      excused += problem.everyone == "decides" && process.has_said_it_lost && !process.follows;
      alive.push_back(problem.ids[position]);
      decisions.push_back(state.processes[position].follows);
    }
  }
  const auto count = [&](std::optional<RawId> decision) -> std::size_t {
    return std::ranges::count(decisions, decision);
  };
  std::set<std::string> broken;
  if (!meets(problem, state, problem.at_end)) {
    broken.insert("at-end");
  }
  if (leaders.empty() && !problem.at_end) {
    broken.insert("no-leader");
  }
  if (!problem.everyone.empty() && count(std::nullopt) > excused) {
    broken.insert("undecided");
  }
  const bool some_follow = count(std::nullopt) + leaders.size() < alive.size();
  if (some_follow && !problem.at_end &&
      (leaders.empty() || count(leaders[0]) + excused != alive.size())) {
    broken.insert("disagreement");
  }
  for (const RawId leader : leaders) {
    if ((problem.winner == "largest" && leader != std::ranges::max(alive)) ||
        (problem.winner == "smallest" && leader != std::ranges::min(alive))) {
      broken.insert("wrong-winner");
    }
  }
  return broken;
}

// Takes one action. Its first coins fall as it is told, and any further ones on 0.
class Step final : private abi::Host {
 public:
  struct Coin {
    std::int64_t value;
    std::int64_t sides;
  };

  Step(const Problem& problem, State from, Action action, std::vector<Coin> first_coins)
      : state(std::move(from)),
        coins(std::move(first_coins)),
        problem_(problem),
        position_(action.position) {
    if (action.is_fault() && !is_free_loss(problem, state, action)) {
      state.spent.insert(action.name());
    }
    if (action.kind == Action::Kind::next_round) {
      begin_round();
      return;
    }
    if (action.kind == Action::Kind::crash) {
      process().crashed = true;
      process().has_timer = false;
    } else if (action.kind == Action::Kind::stop) {
      process().crashed = process().stopped = true;
      process().has_timer = false;
      process().alarms.clear();
      std::ranges::fill(process().incoming, std::vector<Message>());
    } else if (action.kind == Action::Kind::lose) {
      remove_message(action);
    } else if (action.kind == Action::Kind::pass) {
      post(remove_message(action), action.port == 0 ? Port::right : Port::left);
    } else {
      run_handler(action);
    }
    if (!problem.agreement.empty()) {
      broken.merge(broken_by_decisions(problem, state));
    }
    if (leaders_of(problem_, state).size() > 1) {
      broken.insert("two-leaders");
    }
  }

  bool fits() const {
    return std::ranges::all_of(state.processes, [&](const Process& each) {
      return std::ranges::all_of(each.incoming,
                                 [&](const auto& one) { return one.size() <= problem_.capacity; });
    });
  }

  State state;
  std::vector<Coin> coins;
  std::deque<abi::Send> sends;
  std::set<std::string> broken;
  std::set<std::string> observed;
  std::map<std::string, std::uint64_t> counted;

 private:
  void begin_round() {
    state.numbered = 0;
    if (problem_.algorithm->defines(Handler::tick)) {
      state.round = has_messages(state) ? state.round + 1 : first_alarm(state);
    }
    for (Process& each : state.processes) {
      for (std::vector<Message>& channel : each.incoming) {
        std::ranges::for_each(channel, [](Message& message) { message.has_arrived = true; });
      }
    }
  }

  abi::Object remove_message(Action action) {
    std::vector<Message>& channel = process().incoming[action.port];
    abi::Object body = channel[action.place].body;
    channel.erase(channel.begin() + static_cast<std::ptrdiff_t>(action.place));
    return body;
  }

  void run_handler(Action action) {
    is_anonymous = problem_.forbidden.contains("id");
    self = problem_.ids[position_];
    is_on_graph = !problem_.links.empty();
    degree = process().incoming.size();
    if (action.kind == Action::Kind::start) {
      call({Handler::start});
    } else if (action.kind == Action::Kind::tick) {
      process().alarms.erase(state.round);
      call({Handler::tick});
    } else if (action.kind == Action::Kind::timeout || action.kind == Action::Kind::early) {
      process().has_timer = false;
      call({Handler::timeout});
    } else {
      if (!process().has_started()) {
        call({problem_.algorithm->defines(Handler::wake) ? Handler::wake : Handler::start});
      }
      const abi::Object body = action.kind == Action::Kind::duplicate
                                   ? process().incoming[action.port][action.place].body
                                   : remove_message(action);
      call({Handler::receive, port_at(action.port), &body});
    }
    Printer printer;
    problem_.algorithm->write_state(process().fields, printer);
    process().text = "(" + printer.printed + ")";
    for (const abi::Send& send : sends) {
      if (send.port == Port::left && !is_on_graph) {
        observe("left");
      }
      post(send.body, send.port);
    }
  }

  void post(const abi::Object& body, Port port) {
    const auto [receiver, its_port] = far_end(problem_, position_, port_number(port));
    if (state.processes[receiver].stopped) {
      return;
    }
    std::vector<Message>& channel = state.processes[receiver].incoming[its_port];
    Printer printer;
    problem_.algorithm->write_message(body, printer);
    channel.push_back({body, printer.printed, !problem_.in_rounds,
                       problem_.in_rounds && problem_.invariant ? ++state.numbered : 0});
    if (problem_.unordered) {
      std::ranges::sort(channel, {}, &Message::text);
    }
  }

  void call(abi::Call what) { problem_.algorithm->handle(what, process().fields, *this); }
  Process& process() { return state.processes[position_]; }
  const std::vector<RawId>& ids() const { return problem_.ids; }

  void observe(const std::string& feature) {
    observed.insert(feature);
    if (problem_.forbidden.contains(feature)) {
      broken.insert("forbidden");
    }
  }

  bool test_unknown(std::int64_t /*other*/) override { throw std::logic_error("all is known"); }
  void refuse_unknown(std::string_view /*deed*/) override { test_unknown(0); }
  abi::Integer calculate(abi::Calculation /*asked*/) override { return {test_unknown(0) ? 1 : 0}; }

  void make_room() override {
    next_send_ = &sends.emplace_back();
    sends_end_ = next_send_ + 1;
  }
  void follow(RawId leader) override {
    if (leader != self || !process().has_said_it_lost) {
      process().follows = process().follows.value_or(leader);
    }
    if (process().follows != leader) {
      broken.insert("decision-changed");
    }
  }
  void lose() override {
    if (process().follows == self) {
      broken.insert("decision-changed");
    } else {
      process().has_said_it_lost = true;
    }
  }
  void fail_requirement(std::string_view /*text*/, abi::SourceLocation /*location*/) override {
    broken.insert("property");
  }
  void meet_rival(RawId /*rival*/) override { broken.insert("two-leaders"); }
  std::uint64_t size() override {
    observe("size");
    return ids().size();
  }
  std::int64_t weight(Port port) override {
    observe("weight");
    return problem_.weights.at(position_).at(port_number(port));
  }
  RawId neighbour(Port port) override {
    observe("neighbour");
    return ids()[far_end(problem_, position_, port_number(port)).first];
  }
  std::int64_t coin(std::int64_t sides) override {
    observe("coin");
    if (drawn_ == coins.size()) {
      coins.push_back({0, sides});
    }
    return coins[drawn_++].value;
  }
  std::uint64_t round() override {
    if (!problem_.algorithm->defines(Handler::tick)) {
      throw std::logic_error("the reference checker counts rounds only where there is a `tick`");
    }
    observe("round");
    return state.round;
  }
  void alarm(std::uint64_t due) override {
    observe("round");
    process().alarms.insert(due);
  }
  void count(std::string_view name, std::int64_t amount) override {
    counted[std::string(name)] += amount;
  }
  void read_own_id() override { observe("id"); }
  std::int64_t input() override {
    if (is_on_graph) {
      observe("input");
    }
    return problem_.inputs.at(position_);
  }
  void output(abi::AnyValue value, bool is_final) override {
    Printer printer;
    value.write(value.value, printer);
    if (!process().output_is_final) {
      process().output = printer.printed;
      process().output_is_final = is_final;
    } else if (process().output != printer.printed) {
      broken.insert("decision-changed");
    }
  }
  void set_timer(bool is_set) override {
    if (is_set) {
      observe("timer");
    }
    process().has_timer = is_set;
  }
  std::int64_t parameter(std::string_view name, std::int64_t fallback) override {
    const auto found = problem_.parameters.find(std::string(name));
    return found == problem_.parameters.end() ? fallback : found->second;
  }
  bool less(RawId first, RawId second) override { return first < second; }
  std::uint64_t value(RawId id) override {
    observe("value");
    return static_cast<std::uint64_t>(id);
  }

  const Problem& problem_;
  std::size_t position_;
  std::size_t drawn_ = 0;
};

}  // namespace ringbound::reference
