#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/enums.hpp"
#include "trace/json.hpp"

namespace ringbound {

// The options of one command. Each is declared here once, with the member of the request that it
// fills; its flag, its key in a JSON request and its help all come from that.
class Options {
 public:
  enum class Shape {
    toggle,     // true
    value,      // a number or a text
    list,       // the same, or an array
    set,        // the same, or an object of NAME=VALUE; each item adds to the others
    argument,   // a text that is required, and has no flag
    arguments,  // one or more of them
  };
  // A usage error that it throws is put behind the flag's name.
  using Reader = std::function<void(const std::string&)>;

  struct Entry {
    std::string flag;  // Such as "--max-messages", "-o,--output" or "ALG".
    std::string key;
    Shape shape;
    std::string value_name;
    std::string help;
    std::string group;
    Reader read;
    Json* copy;
  };

  const std::vector<Entry>& entries() const { return entries_; }
  // Reads the keys that it knows, in the order in which they were declared.
  void read(const Json& request) const;

  // The heading in the help of the options that follow.
  void group(std::string heading) { group_ = std::move(heading); }
  // Where given, the options that follow are also copied into this object. Null ends that.
  void copy_into(Json* object) { copy_ = object; }

  void argument(const std::string& name, const std::string& key, std::string& target,
                const std::string& help);
  void arguments(const std::string& name, const std::string& key, std::vector<std::string>& target,
                 const std::string& help);
  void toggle(const std::string& flag, bool& target, const std::string& help);
  void option(const std::string& flag, const std::string& value_name, Reader read,
              const std::string& help, Shape shape = Shape::value);

  // In the rest, the target may be an optional.
  template <class Target, class Parse>
  void parsed(const std::string& flag, const std::string& value_name, Target& target, Parse parse,
              const std::string& help, Shape shape = Shape::value) {
    option(
        flag, value_name,
        [&target, parse](const std::string& text) { target = Target(parse(text)); }, help, shape);
  }

  template <class Target>
  void text(const std::string& flag, const std::string& value_name, Target& target,
            const std::string& help) {
    parsed(flag, value_name, target, std::identity(), help);
  }

  template <class Target>
  void integer(const std::string& flag, Target& target, std::uint64_t least, std::uint64_t most,
               const std::string& help) {
    integer_option(
        flag, [&target](std::uint64_t value) { store(value, target); }, least, most, help);
  }

  template <NamedEnum Enum, class Target>
  void choice(const std::string& flag, Target& target, const std::string& help) {
    const auto names = enum_names(Enum{});
    choice_option(
        flag, [&target](std::size_t index) { target = static_cast<Enum>(index); },
        {names.begin(), names.end()}, help);
  }

  // For values that have no names of their own, or of which only some may be chosen.
  template <class Value, class Target>
  void choice(const std::string& flag, Target& target,
              const std::vector<std::pair<std::string_view, Value>>& choices,
              const std::string& help) {
    std::vector<std::string_view> words;
    words.reserve(choices.size());
    for (const auto& [word, value] : choices) {
      words.push_back(word);
    }
    choice_option(
        flag, [&target, choices](std::size_t index) { target = choices[index].second; }, words,
        help);
  }

 private:
  // `most` is within the type.
  template <class Integer>
  static void store(std::uint64_t value, Integer& target) {
    target = static_cast<Integer>(value);
  }
  template <class Integer>
  static void store(std::uint64_t value, std::optional<Integer>& target) {
    target = static_cast<Integer>(value);
  }

  void integer_option(const std::string& flag, const std::function<void(std::uint64_t)>& store,
                      std::uint64_t least, std::uint64_t most, const std::string& help);
  void choice_option(const std::string& flag, const std::function<void(std::size_t)>& store,
                     const std::vector<std::string_view>& words, const std::string& help);

  std::vector<Entry> entries_;
  std::string group_ = "Options";
  Json* copy_ = nullptr;
};

// A text of a request. One that is not UTF-8, as a file's name may be, is {"bytes": [...]}.
std::optional<std::string> text_in(const Json& value);

// What names a command in the help.
struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  std::string_view example;  // What follows "ringbound NAME".
};

}  // namespace ringbound
