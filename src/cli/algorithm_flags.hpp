#pragma once

#include <string>

#include "cli/flags.hpp"
#include "model/limits.hpp"
#include "model/setup.hpp"

namespace ringbound {

struct Report;

// The flags that say which algorithm runs, and under which rules.
class AlgorithmFlags {
 public:
  // ALG, and all that declare_settings() does.
  void declare(Flags& flags);
  // --set, --learn-min and the extra rules.
  void declare_settings(Flags& flags);

  Setup load(Limits& limits) const { return load(name_, limits); }
  Setup load(const std::string& name, Limits& limits) const;

  // Throws a usage error if the report says `holds` though no handler has read some --set name:
  // with a misspelt name, that verdict would be about the default value.
  void require_parameters_read(const Report& report) const;

 private:
  std::string name_;
  Setup settings_;
};

}  // namespace ringbound
