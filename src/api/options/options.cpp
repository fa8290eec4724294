#include "api/options/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "api/options/parse.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

using Shape = Options::Shape;

std::string item_text(const Options::Entry& entry, const Json& value) {
  const std::optional<std::string> text = value.is_number() ? value.dump() : text_in(value);
  refuse_if(!text, fmt::format("`{}` takes {}, and not this {}", entry.key,
                               entry.value_name.empty() ? entry.flag : entry.value_name,
                               value.type_name()));
  refuse_if(text->find('\0') != std::string::npos, fmt::format("`{}` holds a NUL", entry.key));
  return *text;
}

// What the option's reader gets, one after the other.
std::vector<std::string> texts_of(const Options::Entry& entry, const Json& value) {
  if (entry.shape == Shape::toggle) {
    refuse_if(!value.is_boolean(), fmt::format("`{}` is true or false", entry.key));
    return {""};
  }
  const bool has_pairs = entry.shape == Shape::set && value.is_object() && !text_in(value);
  if (!has_pairs &&
      (!value.is_array() || entry.shape == Shape::value || entry.shape == Shape::argument)) {
    return {item_text(entry, value)};
  }
  std::vector<std::string> texts;
  for (const auto& [name, item] : value.items()) {
    texts.push_back((has_pairs ? name + '=' : "") + item_text(entry, item));
  }
  return entry.shape == Shape::list ? std::vector{fmt::to_string(fmt::join(texts, ","))} : texts;
}

}  // namespace

std::optional<std::string> text_in(const Json& value) {
  if (value.is_string()) {
    return value.get<std::string>();
  }
  const auto bytes = value.find("bytes");
  if (bytes == value.end() || !bytes->is_array() ||
      !std::ranges::all_of(*bytes, [](const Json& byte) { return byte > 0 && byte < 256; })) {
    return std::nullopt;
  }
  const auto letters = bytes->get<std::vector<std::uint8_t>>();
  return std::string(letters.begin(), letters.end());
}

void Options::read(const Json& request) const {
  for (const Entry& entry : entries_) {
    const auto value = request.find(entry.key);
    const bool is_given = value != request.end() && !value->is_null() && *value != false;
    if (entry.shape >= Shape::argument) {
      refuse_if(!is_given || value->empty(), fmt::format("the request needs `{}`", entry.key));
    }
    if (!is_given) {
      continue;
    }
    for (const std::string& text : texts_of(entry, *value)) {
      try {
        entry.read(text);
      } catch (const Error& error) {
        throw Error(error.kind, fmt::format("{}: {}", entry.flag, error.what()));
      }
    }
    if (entry.copy != nullptr) {
      (*entry.copy)[entry.key] = *value;
    }
  }
}

void Options::option(const std::string& flag, const std::string& value_name, Reader read,
                     const std::string& help, Shape shape) {
  std::string key = flag.substr(flag.find_first_not_of('-', flag.find(',') + 1));
  std::ranges::replace(key, '-', '_');
  entries_.push_back({flag, key, shape, value_name, help, group_, std::move(read), copy_});
}

void Options::argument(const std::string& name, const std::string& key, std::string& target,
                       const std::string& help) {
  parsed(name, "", target, std::identity(), help, Shape::argument);
  entries_.back().key = key;
}

void Options::arguments(const std::string& name, const std::string& key,
                        std::vector<std::string>& target, const std::string& help) {
  option(
      name, "", [&target](const std::string& text) { target.push_back(text); }, help,
      Shape::arguments);
  entries_.back().key = key;
}

void Options::toggle(const std::string& flag, bool& target, const std::string& help) {
  option(
      flag, "", [&target](const std::string&) { target = true; }, help, Shape::toggle);
}

void Options::integer_option(const std::string& flag,
                             const std::function<void(std::uint64_t)>& store, std::uint64_t least,
                             std::uint64_t most, const std::string& help) {
  option(
      flag, "N", [=](const std::string& text) { store(parse_integer(text, least, most)); }, help);
}

void Options::choice_option(const std::string& flag, const std::function<void(std::size_t)>& store,
                            const std::vector<std::string_view>& words, const std::string& help) {
  option(
      flag, fmt::format("{}", fmt::join(words, "|")),
      [=](const std::string& text) { store(parse_choice(text, words)); }, help);
}

}  // namespace ringbound
