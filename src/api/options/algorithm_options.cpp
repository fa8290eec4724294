#include "api/options/algorithm_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "algorithms/catalogue.hpp"
#include "api/options/formula.hpp"
#include "api/options/parse.hpp"
#include "model/agreement.hpp"
#include "model/learn_min.hpp"
#include "model/lemmas/lemma_rules.hpp"
#include "plugin/load.hpp"
#include "plugin/task/python_task.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr ViolationKinds model_rules{ViolationKind::invariant, ViolationKind::at_end,
                                     ViolationKind::deadlock, ViolationKind::invalid};

// Throws a usage error if a rule that was chosen has nothing to judge.
void settle_rules(Setup& setup) {
  const ViolationKinds apply = rules_that_apply(setup);
  if (!setup.rules.is_partial) {
    setup.rules.checked = apply;
  }
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (model_rules.has(kind) && setup.rules.checks(kind) && !apply.has(kind)) {
      throw Error(ErrorKind::usage, fmt::format("--only {} needs {}", name_of(kind),
                                                kind == ViolationKind::deadlock ? "--capacity"
                                                : kind == ViolationKind::invalid
                                                    ? "--task consensus or coordinated-attack"
                                                    : "a --task that defines it"));
    }
  }
}

// Also checks all that does not depend on the algorithm.
Setup with_task(Setup setup, std::optional<Seconds> timeout, Limits& limits) {
  if (const std::optional<Problem> problem = built_in_task_named(setup.task_name)) {
    setup.rules.problem = *problem;
    setup.task = task_of_agreement();
  } else if (!setup.task_name.empty()) {
    setup.task = load_task(setup.task_name, timeout.value_or(PluginOptions().step_timeout), limits);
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
  const std::array features{Feature::value, Feature::size, Feature::coin,      Feature::left,
                            Feature::timer, Feature::id,   Feature::neighbour, Feature::weight};
  std::array<std::string_view, features.size()> names;
  std::ranges::transform(features, names.begin(), name_of<Feature>);
  for (const std::string_view name : split_list(list)) {
    rules.forbidden.add(features.at(parse_choice(name, names)));
  }
}

void add_faults(AlgorithmOptions& algorithm, std::string_view list) {
  const auto spellings = enum_names(Fault{});
  const std::vector<std::string_view> names(spellings.begin(), spellings.end());
  const std::vector<std::string_view> items = split_list(list);
  if (items.empty()) {
    throw Error(ErrorKind::usage, "name a fault and how often it may happen, as in lose=1");
  }
  for (const std::string_view item : items) {
    const std::size_t equals = item.find('=');
    const auto fault = static_cast<Fault>(parse_choice(item.substr(0, equals), names));
    if (equals == std::string_view::npos) {
      throw Error(ErrorKind::usage,
                  fmt::format("say how often '{0}' may happen, as in {0}=1", item));
    }
    refuse_if(algorithm.named_faults.has(fault),
              fmt::format("'{}' is given twice", name_of(fault)));
    algorithm.named_faults.add(fault);
    algorithm.settings.faults.of_each_kind[fault] =
        parse_integer(item.substr(equals + 1), 0, FaultCounts::most_of_a_kind);
  }
}

void choose_rules(AlgorithmOptions& algorithm, std::string_view list) {
  const ViolationKinds judged =
      algorithm.lemma
          ? with_lemma_rules({}).rules.checked.with({*algorithm.lemma})
          : Specification().checked.with(algorithm.has_model ? model_rules : ViolationKinds());
  std::vector<std::string_view> names;
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (judged.has(kind) || kind == ViolationKind::undecided) {
      names.push_back(name_of(kind));
    }
  }
  Specification& rules = algorithm.settings.rules;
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

}  // namespace

bool names_a_file(const std::string& name) {
  return name.find_first_of("./") != std::string::npos || names_a_snapshot(name);
}

void AlgorithmOptions::declare(Options& options) {
  options.argument("ALG", "algorithm", settings.name,
                   "A built-in algorithm's name, a .cpp or .py file, or FILE.py::CLASS");
  declare_settings(options);
  options.toggle("--locate-forbidden", settings.rules.locates_forbidden,
                 "Report a use that --forbid forbids as an error, with its file and line");
}

void AlgorithmOptions::declare_settings(Options& options) {
  options.group("Algorithm and extra rules");
  options.option("--set", "NAME=VALUE", std::bind_front(set_parameter, std::ref(settings)),
                 "Override one of the algorithm's parameters", Options::Shape::set);
  options.toggle("--learn-min", settings.learn_min,
                 "After the election, make everyone learn the smallest id (2n more messages)");
  options.integer("--max-id", settings.max_id, 1, largest_id,
                  "The algorithm may assume that no id is larger. It is M in a formula");
  options.option(
      "--max-messages", "N|FORMULA",
      [this](const std::string& text) { set_message_limit(settings.rules, text, settings.max_id); },
      "Sending more is a violation: a number, or a formula such as '2*n*lg(n)+n'");
  options.choice<Winner>(
      "--winner", settings.rules.winner,
      {{name_of(Winner::largest), Winner::largest}, {name_of(Winner::smallest), Winner::smallest}},
      "The id that must win");
  options.choice<Everyone>(
      "--everyone", settings.rules.everyone,
      {{name_of(Everyone::decides), Everyone::decides},
       {name_of(Everyone::follows), Everyone::follows}},
      "In the end all but the leader have lost or followed (decides), or have followed");
  options.option("--forbid", "LIST", std::bind_front(forbid, std::ref(settings.rules)),
                 "What the algorithm may not use: value (of ids), size, coin, left (port), timer, "
                 "id, neighbour, weight",
                 Options::Shape::set);
  options.option("--only", "KIND,...", std::bind_front(choose_rules, std::ref(*this)),
                 "Check only these rules, such as two-leaders or livelock", Options::Shape::set);
  declare_step_timeout(options);
  options.group("Options");
}

void AlgorithmOptions::declare_task_and_faults(Options& options) {
  const auto parse_task = [](const std::string& file) {
    refuse_if(file.empty(), "name the task's .py file");
    return file;
  };
  options.parsed("--task", "FILE.py", settings.task_name, parse_task,
                 "Check another problem than election: consensus, coordinated-attack, broadcast, "
                 "spanning-tree, minimum-tree, or a file "
                 "with `inputs`, `at_end` or `invariant`");
  options.option("--faults", "KIND=N,...", std::bind_front(add_faults, std::ref(*this)),
                 "Allow up to N faults of each kind: lose, duplicate, crash, stop, early (timer)",
                 Options::Shape::set);
}

void AlgorithmOptions::declare_model(Options& options) {
  has_model = true;
  declare_task_and_faults(options);
  options.integer("--capacity", settings.capacity, 1, largest_id,
                  "The messages that one channel holds (default: any number)");
}

void AlgorithmOptions::declare_cost(Options& options) {
  options.text("--cost", "NAME", settings.cost,
               "messages (default), time, bits, or a name that the algorithm gives to node.count");
}

void AlgorithmOptions::declare_step_timeout(Options& options) {
  options.parsed("--step-timeout", "SECONDS", step_timeout, parse_seconds,
                 "How long one handler of a .cpp or .py file may run (default: 5)");
}

void AlgorithmOptions::check_rules(bool limits_messages) const {
  const Specification& rules = settings.rules;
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
  if (!built_in_task_named(settings.task_name) || rules.asks_of_everyone()) {
    check(ViolationKind::undecided, "--everyone", rules.asks_of_everyone());
  }
  check(ViolationKind::forbidden, "--forbid", !rules.forbidden.empty());
  refuse_if(rules.locates_forbidden && rules.forbidden.empty(),
            "--locate-forbidden needs --forbid");
  if (lemma) {
    check(*lemma, "the lemma", true);
  }
}

void AlgorithmOptions::check_limit_at(const std::vector<std::size_t>& sizes) const {
  for (const std::size_t size : sizes) {
    settings.rules.on_ring_of(size);
  }
}

Setup AlgorithmOptions::load(Limits& limits, const PluginOptions& plugin) const {
  check_rules();
  return complete(settings, limits, plugin);
}

Setup AlgorithmOptions::load_task_alone(Limits& limits, bool limits_messages) const {
  check_rules(limits_messages);
  return with_task(settings, step_timeout, limits);
}

Setup AlgorithmOptions::complete(Setup setup, Limits& limits, PluginOptions plugin) const {
  plugin.step_timeout = step_timeout.value_or(plugin.step_timeout);
  plugin.may_hold_messages = setup.capacity == unlimited;
  setup.algorithm = stand_in                   ? stand_in
                    : names_a_file(setup.name) ? load_algorithm(setup.name, plugin, limits)
                                               : borrow(built_in(setup.name));
  refuse_if(step_timeout && !names_a_file(setup.name) && setup.task_name.empty(),
            "--step-timeout is for the handlers of a file, and this algorithm is built in");
  if (has_model && setup.task_name.empty()) {
    setup.task_name = task_of_built_in(setup.name);
  }
  setup = with_task(std::move(setup), step_timeout, limits);
  if (setup.faults.allows(Fault::early) && !setup.has_timers()) {
    throw Error(ErrorKind::usage, "--faults early needs an algorithm with a `timeout` handler");
  }
  return setup.learn_min ? with_learn_min(setup) : setup;
}

void check_parameters_are_read(const Setup& setup) {
  for (const auto& [name, parameter] : setup.parameters) {
    refuse_if(!*parameter.was_read,
              fmt::format("--set: the algorithm never read a parameter named '{}'", name));
  }
}

void check_cost_is_counted(const Setup& setup) {
  refuse_if(!setup.cost.is_known(),
            fmt::format("--cost: the algorithm never counted '{}'; use messages, time, bits or "
                        "a name that it gives to node.count",
                        setup.cost.name()));
}

}  // namespace ringbound
