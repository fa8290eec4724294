#pragma once

#include <optional>
#include <string>

#include "api/options/options.hpp"
#include "model/setup.hpp"
#include "plugin/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

// Whether the name is that of a user's file, which is code, and not of a built-in algorithm.
bool names_a_file(const std::string& name);

// Which algorithm runs, and under which rules.
struct AlgorithmOptions {
  // ALG, and all that declare_settings() does.
  void declare(Options& options);
  // --set, --learn-min, the extra rules and --step-timeout.
  void declare_settings(Options& options);
  // --task, --faults and --capacity.
  void declare_model(Options& options);
  void declare_task_and_faults(Options& options);
  // --cost, for a command that reports one.
  void declare_cost(Options& options);
  // --step-timeout alone, for a command whose settings come from elsewhere.
  void declare_step_timeout(Options& options);

  // The limits must outlive the algorithm.
  Setup load(Limits& limits, const PluginOptions& plugin = {}) const;
  // The settings, for a command that leaves the algorithms to other processes.
  Setup load_task_alone(Limits& limits, bool limits_messages = false) const;
  // Fills in the algorithm that `setup.name` names, wrapped if `setup.learn_min` says so. The
  // parameters and rules stay those of `setup`.
  Setup complete(Setup setup, Limits& limits, PluginOptions plugin = {}) const;

  // Throws a usage error if --only and the flags of the rules do not fit. `limits_messages` is for
  // a command that has its own flag for that rule.
  void check_rules(bool limits_messages = false) const;
  // Throws a usage error if a formula for --max-messages has no value at one of the sizes.
  void check_limit_at(const std::vector<std::size_t>& sizes) const;

  // A lemma's command gives the kind that breaks the lemma. It judges no election.
  std::optional<ViolationKind> lemma = {};
  Setup settings = {};  // With a name, but no algorithm yet.
  std::optional<Seconds> step_timeout = {};
  bool has_model = false;
  EnumSet<Fault> named_faults = {};  // Also those that may happen 0 times.
  // Takes the place of the algorithm that is named, to try a request before there is one.
  std::shared_ptr<const Algorithm> stand_in = {};
};

// Each throws a usage error if no handler has read a name of --set, or counted that of --cost. With
// a misspelt name, a verdict of `holds` would be about something else than was asked.
void check_parameters_are_read(const Setup& setup);
void check_cost_is_counted(const Setup& setup);

}  // namespace ringbound
