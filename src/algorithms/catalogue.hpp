#pragma once

#include <array>
#include <span>
#include <string_view>

#include <ringbound/abi/interface.hpp>

namespace ringbound {

// Where an algorithm is meant to be correct.
enum class NetworkNeed { ring, complete, connected };

constexpr auto enum_names(NetworkNeed) {
  return std::array{"ring", "complete", "connected"};
}

struct BuiltIn {
  const abi::Algorithm* (*entry)();
  std::string_view name;
  std::string_view messages;  // The known worst case.
  std::string_view summary;
  NetworkNeed network = NetworkNeed::ring;
  std::string_view task = {};  // The built-in task that it solves, unless it elects.
};

std::span<const BuiltIn> built_ins();

// Empty unless that is a built-in algorithm that solves a task.
std::string_view task_of_built_in(std::string_view name);

// Throws a usage error, which suggests the nearest name, if there is no such algorithm.
const abi::Algorithm& built_in(std::string_view name);

}  // namespace ringbound
