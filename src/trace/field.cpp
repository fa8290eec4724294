#include "trace/field.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "trace/wording.hpp"

namespace ringbound {
namespace {

template <class Number>
std::optional<Number> from_decimal(const nlohmann::json& value) {
  if (!value.is_string()) {
    return std::nullopt;
  }
  const auto& text = value.get_ref<const std::string&>();
  Number result = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(result)
                                                                  : std::nullopt;
}

const nlohmann::json::object_t& members_of(const Field& field) {
  if (!field.json().is_object()) {
    field.reject("must be an object");
  }
  return field.json().get_ref<const nlohmann::json::object_t&>();
}

}  // namespace

std::optional<Field> Field::find(std::string_view key) const& {
  const auto& members = members_of(*this);
  const auto found = members.find(key);
  if (found == members.end() || found->second.is_null()) {
    return std::nullopt;
  }
  return Field(found->second, found->first, this);
}

Field Field::operator[](std::string_view key) const& {
  const std::optional<Field> member = find(key);
  if (!member) {
    Field(*value_, key, this).reject("is missing");
  }
  return *member;
}

std::vector<std::string_view> Field::keys() const {
  std::vector<std::string_view> keys;
  for (const auto& [key, value] : members_of(*this)) {
    keys.emplace_back(key);
  }
  return keys;
}

std::size_t Field::length() const {
  if (!value_->is_array()) {
    reject("must be a list");
  }
  return value_->size();
}

Field Field::item(std::size_t index) const {
  return {(*value_)[index], index, this};
}

std::uint64_t Field::count(std::uint64_t most) const {
  const std::optional<std::uint64_t> result = value_->is_number_unsigned()
                                                  ? value_->get<std::uint64_t>()
                                                  : from_decimal<std::uint64_t>(*value_);
  if (!result || *result > most) {
    reject(most == unlimited ? "must be a whole number, 0 or more"
                             : fmt::format("must be a whole number from 0 to {}", most));
  }
  return *result;
}

std::int64_t Field::integer() const {
  if (value_->is_number_unsigned()) {
    return static_cast<std::int64_t>(count(std::numeric_limits<std::int64_t>::max()));
  }
  const std::optional<std::int64_t> result = value_->is_number_integer()
                                                 ? value_->get<std::int64_t>()
                                                 : from_decimal<std::int64_t>(*value_);
  if (!result) {
    reject("must be a whole number");
  }
  return *result;
}

const std::string& Field::text() const {
  if (!value_->is_string()) {
    reject("must be a string");
  }
  return value_->get_ref<const std::string&>();
}

bool Field::boolean() const {
  if (!value_->is_boolean()) {
    reject("must be true or false");
  }
  return value_->get<bool>();
}

std::optional<std::uint64_t> Field::count_of(std::string_view key) const {
  const std::optional<Field> member = find(key);
  return member ? std::optional(member->count()) : std::nullopt;
}

std::optional<std::string> Field::text_of(std::string_view key) const {
  const std::optional<Field> member = find(key);
  return member ? std::optional(member->text()) : std::nullopt;
}

bool Field::is_set(std::string_view key) const {
  const std::optional<Field> member = find(key);
  return member && member->boolean();
}

void Field::reject(std::string_view complaint) const {
  constexpr std::size_t longest_place = 100;
  throw Malformed(fmt::format("{} {}", printable(shortened(place(), longest_place)), complaint));
}

std::string Field::place() const {
  const std::string outer = parent_ != nullptr ? parent_->place() : "";
  if (index_) {
    return fmt::format("{}[{}]", outer, *index_);
  }
  return fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", key_);
}

}  // namespace ringbound
