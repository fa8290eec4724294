#pragma once

#include <span>
#include <string>

#include "algorithms/catalogue.hpp"
#include "api/options/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

struct ListRequest {
  static constexpr CommandInfo info{"list", "List the built-in algorithms", ""};
  void declare(Options& /*options*/) {}
};

struct BuiltInList {
  std::span<const BuiltIn> entries;
};

BuiltInList answer(const ListRequest& request, Limits& limits);

struct NewRequest {
  static constexpr CommandInfo info{"new", "Write a commented algorithm to start from", "mine.py"};
  void declare(Options& options);

  std::string file;
  bool handlers = false;
};

struct WrittenStarter {
  std::string file;
};

WrittenStarter answer(const NewRequest& request, Limits& limits);

}  // namespace ringbound
