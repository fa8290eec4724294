#include "model/stepper.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/key.hpp"

namespace ringbound {

Process Stepper::fresh_process(RawId id, std::optional<std::int64_t> input) const {
  try {
    return {.state = algorithm_.initial_state(),
            .id = id,
            .task = input ? new TaskData(input, {}) : nullptr};
  } catch (...) {
    rethrow_as_error();
  }
}

Process Stepper::fresh_process(const Ring& ring, Position position) const {
  Process process = fresh_process(ring.ids[number(position)], ring.input_at(position));
  process.is_passive = ring.is_passive(position);
  return process;
}

void Stepper::prepare(abi::Call call) {
  process_->started = true;
  process_->is_passive = false;
  process_->has_timer = false;
  if (call.handler == Handler::receive) {
    add_effect().woken = true;
    algorithm_.handle({setup_.can_be_woken() ? Handler::wake : Handler::start}, process_->state,
                      *this);
  }
}

void Stepper::note_port(Port port) {
  if (is_on_graph && number(port) < degree) {
    return;
  }
  if (port != Port::left) {
    misuse(fmt::format("send() on port {}, which is neither left nor right", number(port)));
  }
  observe(Feature::left, "sends to the left");
  sends_left_freely_ = !setup_.rules.forbidden.has(Feature::left);
}

void Stepper::follow(RawId leader) {
  if (leader == RawId::unset) {
    misuse("follow() of an unset id");
  }
  if (process_->decision == RawId::unset && !(process_->has_lost && leader == self)) {
    process_->decision = leader;
    process_->has_lost = effects_.lost = false;
    add_effect().decided = true;
  } else if (process_->decision != leader) {
    add_effect().elects_in_vain |= leader == self;
    change_decision_to(leader);
  }
}

void Stepper::lose() {
  if (process_->is_leader()) {
    change_decision_to(RawId::unset);
  } else if (process_->decision == RawId::unset && !process_->has_lost) {
    process_->has_lost = add_effect().lost = true;
  }
}

// Here an unset id stands for having lost.
void Stepper::change_decision_to(RawId leader) {
  const auto role = [&](RawId decision) -> std::string {
    if (decision == RawId::unset || decision == self) {
      return decision == self ? "being the leader" : "having lost";
    }
    return fmt::format("following {}", number(decision));
  };
  breach(ViolationKind::decision_changed,
         fmt::format("changes its decision from {} to {}", role(process_->decision), role(leader)));
}

void Stepper::fail_requirement(std::string_view text, abi::SourceLocation location) {
  // Without its folder, so that a report is the same wherever the file lies.
  const std::string_view file = location.file.substr(location.file.rfind('/') + 1);
  const std::string place = location.line == 0 ? "" : fmt::format(" ({}:{})", file, location.line);
  breach(ViolationKind::property, fmt::format("fails its requirement: {}{}", text, place));
}

void Stepper::meet_rival(RawId rival) {
  breach(ViolationKind::two_leaders,
         fmt::format("and the process with id {} have both been elected", number(rival)));
}

std::uint64_t Stepper::size() {
  observe(Feature::size, is_on_graph ? "reads the graph's size" : "reads the ring's size");
  return ring_size_;
}

abi::Integer Stepper::calculate(abi::Calculation asked) {
  const std::optional<abi::Integer> result = choices_.calculate(asked);
  if (!result) {
    misuse("uses an integer in a way that the proof cannot follow");
  }
  return *result;
}

std::int64_t Stepper::weight(Port port) {
  check_link_is_known(port, Feature::weight, "reads the weight of an edge");
  return network_->weight(position_, port);
}

RawId Stepper::neighbour(Port port) {
  check_link_is_known(port, Feature::neighbour, "reads the id of a neighbour");
  if (is_anonymous) {
    observe(Feature::id, "reads the id of a neighbour");
  }
  return network_->ids[number(receiver_of(network_->channel_from(position_, port)))];
}

void Stepper::check_link_is_known(Port port, Feature feature, std::string_view deed) {
  if (number(port) >= degree) {
    misuse(fmt::format("{}() of port {}, but this process has the degree {}", name_of(feature),
                       number(port), degree));
  }
  observe(feature, deed);
  if (network_ == nullptr || hides_links_ || (setup_.rules.hides_links && !is_on_graph) ||
      !network_->has_link(position_, port)) {
    misuse(fmt::format("the algorithm {}, so no lower bound applies to it, and this command cannot "
                       "answer for it; use run or verify, with --graph ring for a ring",
                       deed),
           ErrorKind::usage);
  }
}

std::int64_t Stepper::coin(std::int64_t sides) {
  if (sides < 1) {
    misuse(fmt::format("coin({}): a coin needs at least one side", sides));
  }
  if (effects_.coins.size() == most_coins_and_alarms) {
    misuse(fmt::format("one step draws more than {} coins", most_coins_and_alarms),
           ErrorKind::handler_limit);
  }
  observe(Feature::coin, "draws a coin");
  const std::uint64_t drawn = choices_.coin(position_, process_->coins_drawn++, sides);
  add_effect().coins.push_back(drawn);
  return static_cast<std::int64_t>(drawn);
}

std::uint64_t Stepper::round() {
  if (!round_) {
    misuse(
        "round() and alarm() need the synchronous model: define `tick`, or use --schedule rounds");
  }
  observe(Feature::round, "reads the round");
  return *round_;
}

void Stepper::alarm(std::uint64_t due) {
  const Round now = round();
  if (!setup_.is_synchronous()) {
    misuse("alarm() needs a `tick` handler");
  }
  if (due < now) {
    misuse(fmt::format("alarm({}) in round {}: that round is over", due, now));
  }
  if (effects_.alarms.size() == most_coins_and_alarms) {
    misuse(fmt::format("one step sets more than {} alarms", most_coins_and_alarms),
           ErrorKind::handler_limit);
  }
  add_effect().alarms.push_back(std::min(due, saturated_round));
}

void Stepper::count(std::string_view name, std::int64_t amount) {
  if (amount < 0 || amount >> 32 != 0) {
    misuse(fmt::format("count() of {}: an amount is from 0 to 2^32 - 1", amount));
  }
  auto total = own_costs_.find(name);
  if (total == own_costs_.end()) {
    check_cost_name(name);
    setup_.cost.note_counted(name);
    total = own_costs_.emplace(name, 0).first;
  }
  total->second += amount;
}

void Stepper::check_cost_name(std::string_view name) {
  if (name.empty()) {
    misuse("count() needs a name");
  }
  if (std::ranges::find(Cost::built_in_names, name) != Cost::built_in_names.end()) {
    misuse(fmt::format("count(\"{}\"): the tool counts that itself; choose another name", name));
  }
  if (own_costs_.size() == most_cost_names) {
    misuse(fmt::format("count() is given more than {} names", most_cost_names),
           ErrorKind::handler_limit);
  }
}

void Stepper::read_own_id() {
  observe(Feature::id, "reads its id");
}

std::int64_t Stepper::input() {
  if (is_on_graph) {
    observe(Feature::input, "reads its input");
  }
  if (!process_->task || !process_->task->input) {
    misuse("the algorithm reads its input, but has none; give --task with `inputs`, or --inputs");
  }
  return *process_->task->input;
}

void Stepper::output(abi::AnyValue value, bool is_final) {
  RecordedFields fields;
  fields.numbers_ports = is_on_graph;
  value.write(value.value, fields);
  const SharedTaskData& before = process_->task;
  if (before && before->is_final) {
    Key decided(algorithm_);
    Key given(algorithm_);
    before->write_output(decided);
    fields.write(given);
    if (given.bytes() != decided.bytes()) {
      breach(ViolationKind::decision_changed, "changes the value that it has decided");
    }
    return;
  }
  process_->task = new TaskData(before ? before->input : std::nullopt, std::move(fields), is_final);
  add_effect().has_output = true;
  effects_.output_is_final = is_final;
}

void Stepper::set_timer(bool is_set) {
  if (!algorithm_.defines(Handler::timeout)) {
    misuse("a timer needs a public handler `timeout` that takes the node");
  }
  if (!allows_timers_ || round_) {
    misuse(
        "timers are for the asynchronous model of run, verify, expect and worst; in rounds, use "
        "`alarm`",
        ErrorKind::usage);
  }
  if (is_set) {
    observe(Feature::timer, "sets a timer");
  }
  process_->has_timer = is_set;
}

std::int64_t Stepper::parameter(std::string_view name, std::int64_t fallback) {
  const auto found = setup_.parameters.find(name);
  if (found == setup_.parameters.end()) {
    return fallback;
  }
  found->second.was_read->store(true, std::memory_order_relaxed);
  return found->second.value;
}

bool Stepper::less(RawId first, RawId second) {
  if (first == RawId::unset || second == RawId::unset) {
    misuse("an unset id is compared; give it a value in `start`, or make it optional");
  }
  if (abi::is_number(first) || first == second) {
    return first < second;
  }
  return choices_.less(first, second);
}

std::uint64_t Stepper::value(RawId id) {
  if (id == RawId::unset) {
    misuse("value() of an unset id");
  }
  observe(Feature::value, "reads an id's value");
  if (!abi::is_number(id)) {
    throw Interruption();
  }
  return number(id);
}

void Stepper::clear_effects() {
  effects_.decided = false;
  effects_.lost = false;
  effects_.woken = false;
  effects_.output_is_final = false;
  effects_.has_output = false;
  effects_.elects_in_vain = false;
  effects_.coins.clear();
  effects_.alarms.clear();
  effects_.breach.reset();
  misuse_ = nullptr;
  has_effects_ = false;
}

Effects& Stepper::add_effect() {
  has_effects_ = true;
  return effects_;
}

void Stepper::observe(Feature feature, std::string_view deed) {
  observed_.add(feature);
  if (setup_.rules.forbidden.has(feature)) {
    const std::string text = fmt::format("{}, against --forbid {}", deed, name_of(feature));
    if (setup_.rules.locates_forbidden) {
      misuse(text);
    }
    breach(ViolationKind::forbidden, text);
  }
}

void Stepper::breach(ViolationKind kind, std::string text) {
  if (!effects_.breach && setup_.rules.checks(kind)) {
    add_effect().breach = Breach{kind, std::move(text)};
  }
}

void Stepper::make_room() {
  try {
    Outbox::make_room();
  } catch (const Error& flood) {
    misuse(flood.what(), flood.kind);
  }
}

void Stepper::misuse(const std::string& message, ErrorKind kind) {
  add_effect();
  misuse_ = std::make_exception_ptr(Error(kind, message));
  throw Error(kind, message);  // Afresh: only a throw shows a user's file where it came from.
}

void Stepper::rethrow_as_error() {
  try {
    throw;
  } catch (const Error&) {
    throw;
  } catch (const Interruption&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& exception) {
    throw Error(ErrorKind::exception, fmt::format("uncaught exception: {}", exception.what()));
  } catch (...) {
    throw Error(ErrorKind::exception, "uncaught exception");
  }
}

}  // namespace ringbound
