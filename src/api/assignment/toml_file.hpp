// A TOML file as JSON, with the line of each value.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "trace/json.hpp"

namespace ringbound {

struct TomlFile {
  Json content;
  std::map<std::string, std::size_t> lines;  // By JSON pointer, such as "/check/0/points".
};

// Throws a usage error that names the line, or a file error.
TomlFile read_toml(const std::string& path);

}  // namespace ringbound
