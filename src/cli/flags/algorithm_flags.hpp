#pragma once

#include <optional>
#include <string>

#include "cli/flags/flags.hpp"
#include "model/setup.hpp"
#include "plugin/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

struct Report;

// Whether the name is that of a user's file, which is code, and not of a built-in algorithm.
bool names_a_file(const std::string& name);

// The flags that say which algorithm runs, and under which rules.
class AlgorithmFlags {
 public:
  // A lemma's command gives the kind that breaks the lemma. It judges no election.
  explicit AlgorithmFlags(std::optional<ViolationKind> lemma = {}) : lemma_(lemma) {}

  // ALG, and all that declare_settings() does.
  void declare(Flags& flags);
  // --set, --learn-min, the extra rules and --step-timeout.
  void declare_settings(Flags& flags);
  // --task, --faults and --capacity.
  void declare_model(Flags& flags);
  // --cost, for a command that reports one.
  void declare_cost(Flags& flags);
  // --step-timeout alone, for a command whose settings come from elsewhere.
  void declare_step_timeout(Flags& flags);

  // For a command that runs very many executions.
  void note_search() { plugin_.is_for_search = true; }

  // The limits must outlive the algorithm.
  Setup load(Limits& limits, Repeats repeats = Repeats::sampled) const {
    return load(name_, limits, repeats);
  }
  Setup load(const std::string& name, Limits& limits, Repeats repeats = Repeats::sampled) const;
  // The settings, for a command that leaves the algorithms to other processes.
  Setup load_task_alone(Limits& limits) const;
  // Fills in the algorithm that `setup.name` names, wrapped if `setup.learn_min` says so. The
  // parameters and rules stay those of `setup`.
  Setup complete(Setup setup, Limits& limits, Repeats repeats = Repeats::sampled) const;

  // Whether a file that was loaded with Repeats::never may have written outside its fields.
  bool may_hide_state() const { return *plugin_.may_hide_state; }

  // Throws a usage error if --only and the flags of the rules do not fit. `limits_messages` is for
  // a command that has its own flag for that rule.
  void check_rules(bool limits_messages = false) const;
  // Throws a usage error if a formula for --max-messages has no value at one of the sizes.
  void check_limit_at(const std::vector<std::size_t>& sizes) const;
  const Specification& rules() const { return settings_.rules; }
  const Cost& cost() const { return settings_.cost; }

  // Throws a usage error if the report says `holds` though no handler has read some --set name:
  // with a misspelt name, that verdict would be about the default value. The same goes for a
  // --cost name that no handler has counted.
  void require_parameters_read(const Report& report) const;
  void require_cost_counted() const;

 private:
  void choose_rules(std::string_view list);

  std::optional<ViolationKind> lemma_;
  std::string name_;
  Setup settings_;
  bool has_model_ = false;
  PluginOptions plugin_;
};

}  // namespace ringbound
