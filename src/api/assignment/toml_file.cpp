#include "api/assignment/toml_file.hpp"

#include <fmt/format.h>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "plugin/faults.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

// A date or a time, which nothing takes, becomes null.
Json json_of_toml(const toml::node& node, const Json::json_pointer& place, TomlFile& file) {
  file.lines[place.to_string()] = node.source().begin.line;
  Json json;
  if (const toml::table* table = node.as_table()) {
    json = Json::object();
    for (const auto& [name, value] : *table) {
      const std::string key(name.str());
      json[key] = json_of_toml(value, place / key, file);
    }
  } else if (const toml::array* array = node.as_array()) {
    json = Json::array();
    for (const toml::node& item : *array) {
      json.push_back(json_of_toml(item, place / json.size(), file));
    }
  } else if (node.is_string()) {
    json = node.ref<std::string>();
  } else if (node.is_integer()) {
    json = node.ref<std::int64_t>();
  } else if (node.is_floating_point()) {
    json = node.ref<double>();
  } else if (node.is_boolean()) {
    json = node.ref<bool>();
  }
  return json;
}

}  // namespace

TomlFile read_toml(const std::string& path) try {
  constexpr std::size_t largest = 1 << 16;
  TomlFile file;
  file.content = json_of_toml(toml::parse(read_file(path, largest)), Json::json_pointer(), file);
  return file;
} catch (const toml::parse_error& error) {
  throw fault_at(ErrorKind::usage, path, error.source().begin.line,
                 fmt::format("this is not TOML: {}", error.description()));
}

}  // namespace ringbound
