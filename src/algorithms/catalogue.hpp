#pragma once

#include <span>
#include <string_view>

#include <ringbound/abi/interface.hpp>

namespace ringbound {

struct BuiltIn {
  std::string_view name;
  std::string_view messages;  // The known worst case.
  std::string_view summary;
  const abi::Algorithm* (*entry)();
};

std::span<const BuiltIn> built_ins();

// Throws a usage error, which suggests the nearest name, if there is no such algorithm.
const abi::Algorithm& built_in(std::string_view name);

}  // namespace ringbound
