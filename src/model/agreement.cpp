#include "model/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "model/key.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

// The key of an output, in which a truth value is a number.
class DecisionKey final : public Key {
 public:
  DecisionKey(const Setup& setup, const Process& process) : Key(*setup.algorithm) {
    process.task->write_output(*this);
  }

  // If the whole value is one.
  std::optional<std::int64_t> as_integer() const { return integer_; }

  void boolean(bool value) override { integer(false, value ? 1 : 0); }
  void integer(bool negative, std::uint64_t magnitude) override {
    if (bytes().empty() &&
        magnitude - (negative ? 1 : 0) <= std::numeric_limits<std::int64_t>::max()) {
      integer_ = static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
    }
    Key::integer(negative, magnitude);
  }

 private:
  std::optional<std::int64_t> integer_;
};

class AgreementTask final : public Task {
 public:
  const Definition& definition() const override { return definition_; }

 private:
  // It defines no function to call.
  std::vector<Call> call(TaskFunction /*function*/, Processes& /*processes*/,
                         std::span<const Row> /*rings*/) const override {
    return {};
  }

  Definition definition_{"", {0, 1}, {}};
};

}  // namespace

std::string Agreement::Value::text() const {
  return integer ? std::to_string(*integer) : "a value that is no integer";
}

void Agreement::add_input(const Setup& setup, const Process& process) {
  const std::int64_t input = process.task->input.value();
  if (setup.rules.problem == Problem::coordinated_attack && input != 0 && input != 1) {
    throw Error(ErrorKind::usage,
                fmt::format("the inputs of coordinated-attack are 0 and 1, not {}", input));
  }
  inputs_.insert(input);
}

std::string Agreement::why_invalid(Problem problem, const Value& value, bool has_fault) const {
  if (value.integer && inputs_.contains(*value.integer)) {
    return "";
  }
  if (problem == Problem::consensus) {
    return "which is nobody's input";
  }
  if (value.integer == 0) {
    return has_fault ? "" : "though all inputs are 1 and no fault has happened";
  }
  return value.integer == 1 ? "though all inputs are 0" : "where only 0 and 1 are allowed";
}

std::optional<Agreement::Dissent> Agreement::add_decision(const Setup& setup, Position position,
                                                          const Process& process, bool has_fault) {
  const Specification& rules = setup.rules;
  const DecisionKey key(setup, process);
  const Value value{key.bytes(), key.as_integer()};
  if (!first_) {
    first_ = {position, value};
  }
  if (const std::string why = why_invalid(rules.problem, value, has_fault);
      !why.empty() && rules.checks(ViolationKind::invalid)) {
    return Dissent{ViolationKind::invalid, fmt::format("decides {}, {}", value.text(), why)};
  }
  if (value.key != first_->value.key && rules.checks(ViolationKind::disagreement)) {
    return Dissent{ViolationKind::disagreement,
                   fmt::format("decides {}, but {} has been decided by", value.text(),
                               first_->value.integer ? first_->value.text() : "another"),
                   first_->position};
  }
  return std::nullopt;
}

bool keeps_agreement(const Setup& setup, std::span<const Process* const> processes, bool has_fault,
                     bool has_ended) {
  Agreement agreement;
  for (const Process* process : processes) {
    agreement.add_input(setup, *process);
  }
  const bool needs_all = has_ended && setup.rules.checks(ViolationKind::undecided);
  return std::ranges::none_of(processes, [&](const Process* process) {
    return owes_a_decision(*process)
               ? needs_all
               : !process->crashed && agreement.add_decision(setup, {}, *process, has_fault);
  });
}

std::optional<std::int64_t> decided_integer(const Setup& setup, const Process& process) {
  return process.has_decided_a_value() ? DecisionKey(setup, process).as_integer() : std::nullopt;
}

std::optional<Problem> built_in_task_named(std::string_view name) {
  const std::optional<Problem> problem = enumerator_named<Problem>(name);
  return problem == Problem::election ? std::nullopt : problem;
}

std::shared_ptr<const Task> task_of_agreement() {
  return std::make_shared<AgreementTask>();
}

}  // namespace ringbound
