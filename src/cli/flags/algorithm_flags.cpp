#include "cli/flags/algorithm_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "algorithms/catalogue.hpp"
#include "cli/flags/formula.hpp"
#include "cli/flags/model_flags.hpp"
#include "cli/flags/parse.hpp"
#include "cli/reports/report.hpp"
#include "model/learn_min.hpp"
#include "model/lemmas/lemma_rules.hpp"
#include "plugin/load.hpp"
#include "plugin/task/python_task.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr ViolationKinds model_rules{ViolationKind::invariant, ViolationKind::at_end,
                                     ViolationKind::deadlock};

// Throws a usage error if a rule that was chosen has nothing to judge.
void settle_rules(Setup& setup) {
  const ViolationKinds apply = rules_that_apply(setup);
  if (!setup.rules.is_partial) {
    setup.rules.checked = apply;
  }
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (model_rules.has(kind) && setup.rules.checks(kind) && !apply.has(kind)) {
      throw Error(
          ErrorKind::usage,
          fmt::format("--only {} needs {}", name_of(kind),
                      kind == ViolationKind::deadlock ? "--capacity" : "a --task that defines it"));
    }
  }
}

// Also checks all that does not depend on the algorithm.
Setup with_task(Setup setup, Seconds timeout, Limits& limits) {
  if (!setup.task_name.empty()) {
    setup.task = load_task(setup.task_name, timeout, limits);
  }
  if (setup.learn_min && setup.is_anonymous()) {
    throw Error(ErrorKind::usage, "--learn-min needs ids, so it does not go with --forbid id");
  }
  settle_rules(setup);
  return setup;
}

void set_parameter(Setup& setup, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw Error(ErrorKind::usage, fmt::format("'{}' is not NAME=VALUE", assignment));
  }
  setup.parameters[std::string(assignment.substr(0, equals))].value =
      parse_signed(assignment.substr(equals + 1));
}

void forbid(Specification& rules, std::string_view list) {
  const std::array features{Feature::value, Feature::size, Feature::coin, Feature::left,
                            Feature::id};
  std::array<std::string_view, features.size()> names;
  std::ranges::transform(features, names.begin(), name_of<Feature>);
  for (const std::string_view name : split_list(list)) {
    rules.forbidden.add(features.at(parse_choice(name, names)));
  }
}

}  // namespace

bool names_a_file(const std::string& name) {
  return name.find_first_of("./") != std::string::npos;
}

void AlgorithmFlags::declare(Flags& flags) {
  flags.positional("ALG", name_, "A built-in algorithm's name, or a .cpp or .py file");
  declare_settings(flags);
}

void AlgorithmFlags::declare_settings(Flags& flags) {
  flags.group("Algorithm and extra rules");
  flags.option(
      "--set", "NAME=VALUE", [this](const std::string& text) { set_parameter(settings_, text); },
      "Override one of the algorithm's parameters");
  flags.toggle("--learn-min", settings_.learn_min,
               "After the election, make everyone learn the smallest id (2n more messages)");
  flags.option(
      "--max-messages", "N|FORMULA",
      [this](const std::string& text) { set_message_limit(settings_.rules, text); },
      "Sending more is a violation: a number, or a formula such as '2*n*lg(n)+n'");
  flags.choice<Winner>(
      "--winner", settings_.rules.winner,
      {{name_of(Winner::largest), Winner::largest}, {name_of(Winner::smallest), Winner::smallest}},
      "The id that must win");
  flags.option(
      "--forbid", "LIST", [this](const std::string& text) { forbid(settings_.rules, text); },
      "What the algorithm may not use: value (of ids), size, coin, left (port), id");
  flags.option(
      "--only", "KIND,...", [this](const std::string& text) { choose_rules(text); },
      "Check only these rules, such as two-leaders or livelock");
  declare_step_timeout(flags);
  flags.group("Options");
}

void AlgorithmFlags::declare_model(Flags& flags) {
  has_model_ = true;
  ringbound::declare_model(flags, settings_);
}

void AlgorithmFlags::declare_cost(Flags& flags) {
  flags.option(
      "--cost", "NAME", [this](const std::string& text) { settings_.cost = Cost(text); },
      "messages (default), time, bits, or a name that the algorithm gives to node.count");
}

void AlgorithmFlags::choose_rules(std::string_view list) {
  const ViolationKinds judged =
      lemma_ ? with_lemma_rules({}).rules.checked.with({*lemma_})
             : Specification().checked.with(has_model_ ? model_rules : ViolationKinds());
  std::vector<std::string_view> names;
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (judged.has(kind)) {
      names.push_back(name_of(kind));
    }
  }
  Specification& rules = settings_.rules;
  if (!std::exchange(rules.is_partial, true)) {
    rules.checked = {};
  }
  for (const std::string_view name : split_list(list)) {
    rules.checked.add(*enumerator_named<ViolationKind>(names[parse_choice(name, names)]));
  }
  if (rules.checked.empty()) {
    throw Error(ErrorKind::usage, "name a kind of violation, such as two-leaders");
  }
}

void AlgorithmFlags::check_rules(bool limits_messages) const {
  const Specification& rules = settings_.rules;
  const auto check = [&](ViolationKind kind, std::string_view flag, bool is_given) {
    if (rules.is_partial && is_given != rules.checks(kind)) {
      throw Error(
          ErrorKind::usage,
          is_given ? fmt::format("{} would not be checked; add {} to --only", flag, name_of(kind))
                   : fmt::format("--only {} needs {}", name_of(kind), flag));
    }
  };
  check(ViolationKind::too_many_messages, limits_messages ? "--within" : "--max-messages",
        limits_messages || rules.max_messages != unlimited);
  check(ViolationKind::wrong_winner, "--winner", rules.winner != Winner::any);
  check(ViolationKind::forbidden, "--forbid", !rules.forbidden.empty());
  if (lemma_) {
    check(*lemma_, "the lemma", true);
  }
}

void AlgorithmFlags::check_limit_at(const std::vector<std::size_t>& sizes) const {
  for (const std::size_t size : sizes) {
    settings_.rules.on_ring_of(size);
  }
}

void AlgorithmFlags::declare_step_timeout(Flags& flags) {
  flags.option(
      "--step-timeout", "SECONDS",
      [this](const std::string& text) { plugin_.step_timeout = Seconds(parse_seconds(text)); },
      "How long one handler of a .cpp or .py file may run (default: 5)");
}

Setup AlgorithmFlags::load(const std::string& name, Limits& limits, Repeats repeats) const {
  check_rules();
  Setup setup = settings_;
  setup.name = name;
  return complete(std::move(setup), limits, repeats);
}

Setup AlgorithmFlags::load_task_alone(Limits& limits) const {
  check_rules();
  return with_task(settings_, plugin_.step_timeout, limits);
}

Setup AlgorithmFlags::complete(Setup setup, Limits& limits, Repeats repeats) const {
  PluginOptions options = plugin_;
  options.repeats = repeats;
  setup.algorithm = names_a_file(setup.name) ? load_algorithm(setup.name, options, limits)
                                             : borrow(built_in(setup.name));
  setup = with_task(std::move(setup), plugin_.step_timeout, limits);
  if (setup.faults.allows(Fault::early) && !setup.has_timers()) {
    throw Error(ErrorKind::usage, "--faults early needs an algorithm with a `timeout` handler");
  }
  return setup.learn_min ? with_learn_min(setup) : setup;
}

void AlgorithmFlags::require_parameters_read(const Report& report) const {
  for (const auto& [name, parameter] : settings_.parameters) {
    if (report.verdict == Verdict::holds && !*parameter.was_read) {
      throw Error(ErrorKind::usage,
                  fmt::format("--set: the algorithm never read a parameter named '{}'", name));
    }
  }
  if (report.verdict == Verdict::holds) {
    require_cost_counted();
  }
}

void AlgorithmFlags::require_cost_counted() const {
  if (!settings_.cost.is_known()) {
    throw Error(ErrorKind::usage,
                fmt::format("--cost: the algorithm never counted '{}'; use messages, time, bits or "
                            "a name that it gives to node.count",
                            settings_.cost.name()));
  }
}

}  // namespace ringbound
