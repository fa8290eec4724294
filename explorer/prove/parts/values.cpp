#include "explorer/prove/parts/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/key.hpp"

namespace ringbound::proving {
namespace {

// Passes over all ids, and renames them if it has names.
class IdVisitor final : public Key {
 public:
  IdVisitor(const Algorithm& algorithm, Values& values, const Names* names = nullptr)
      : Key(algorithm), names_(names) {
    for (const RawId& id : values.ids) {
      stored_id(id);
    }
    for (const Object& message : values.messages) {
      add_message(message);
    }
    for (const Process& process : values.processes) {
      stored_id(process.id);
      stored_id(process.decision);
      boolean(process.has_lost);
      algorithm.write_state(process.state, *this);
    }
  }

  void id(RawId value) override {
    check(stored_id_ != nullptr && *stored_id_ == value, "an id cannot be renamed");
    if (value != RawId::unset) {
      met.insert(value);
      if (names_ != nullptr) {
        check(names_->contains(value), "a message carries an id that no active process holds");
        *const_cast<RawId*>(stored_id_) = names_->at(value);
      }
    }
    stored_id_ = nullptr;
    Key::id(value);
  }

  std::set<RawId> met;

 private:
  const Names* names_;
};

void add_merges(std::span<const RawId> first, std::span<const RawId> second, std::uint64_t name,
                const std::pair<Names, Names>& so_far,
                std::vector<std::pair<Names, Names>>& merges) {
  if (first.empty() && second.empty()) {
    merges.push_back(so_far);
  }
  for (const auto& [of_first, of_second] : {std::pair{1U, 0U}, {0U, 1U}, {1U, 1U}}) {
    if (of_first <= first.size() && of_second <= second.size()) {
      std::pair<Names, Names> longer = so_far;
      if (of_first == 1) {
        longer.first[first[0]] = RawId{name};
      }
      if (of_second == 1) {
        longer.second[second[0]] = RawId{name};
      }
      add_merges(first.subspan(of_first), second.subspan(of_second), name + 2, longer, merges);
    }
  }
}

}  // namespace

void check(bool condition, const char* reason) {
  if (!condition) {
    throw NoProof{reason};
  }
}

Setup with_rules_of_one_step(const Setup& setup) {
  Setup changed = setup;
  changed.rules = {.checked = {ViolationKind::two_leaders, ViolationKind::decision_changed},
                   .forbidden = setup.rules.forbidden};
  changed.rules.checked.add_if(setup.rules.checks(ViolationKind::property),
                               ViolationKind::property);
  return changed;
}

Values Handlers::renamed(Values values, const Names& names) const {
  const IdVisitor visitor(algorithm_, values, &names);
  return values;
}

std::string Handlers::text(Values values) const {
  return IdVisitor(algorithm_, values).bytes();
}

std::string Handlers::text(const Streams& streams) const {
  std::string all;
  for (const std::vector<Object>& stream : streams) {
    all += std::to_string(stream.size()) + ':' + text(Values{.messages = stream});
  }
  return all;
}

std::string Handlers::form(const Values& values) const {
  Names ranks;
  for (const RawId id : ids_in(values)) {
    ranks.emplace(id, RawId{ranks.size()});
  }
  return text(renamed(values, ranks));
}

std::vector<RawId> Handlers::ids_in(Values values) const {
  const IdVisitor visitor(algorithm_, values);
  return {visitor.met.begin(), visitor.met.end()};
}

std::vector<std::pair<Names, Names>> Handlers::merges(const Values& first,
                                                      const Values& second) const {
  std::vector<std::pair<Names, Names>> all;
  add_merges(ids_in(first), ids_in(second), 2, {}, all);
  return all;
}

Process Handlers::start(RawId id, Handler handler, Streams& sent) const {
  Process process = stepper_.fresh_process(id);
  step(process, {handler}, sent);
  return process;
}

void Handlers::deliver(Process& process, std::size_t port, const Object& message,
                       Streams& sent) const {
  step(process, {Handler::receive, opposite(ports_[port]), &message}, sent);
}

void Handlers::step(Process& process, abi::Call call, Streams& sent) const {
  limits_.charge(std::chrono::microseconds(3));
  limits_.throw_if_stopped();
  stepper_.step(process, Position{}, call);
  if (const std::optional<Breach>& breach = stepper_.effects().breach) {
    throw NoProof{fmt::format(
        "a step that the proof cannot rule out breaks the rule {}{}", name_of(breach->kind),
        breach->kind == ViolationKind::property ? ": it " + breach->text : "")};
  }
  check(!stepper_.effects().has_output, "it covers elections, and this algorithm has an output");
  for (const Send& send : stepper_.sends()) {
    const auto port = std::ranges::find(ports_, send.port);
    check(port != ports_.end(), "a process sends on a port that it did not use at its start");
    sent[port - ports_.begin()].push_back(send.body);
  }
}

}  // namespace ringbound::proving
