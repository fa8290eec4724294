// The names of types, enumerators and fields, found at compile time, for traces to show.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace ringbound::abi {

// The template argument in a signature such as "f() [with T = Hs::Probe]".
constexpr std::string_view argument_in(std::string_view signature) {
  signature.remove_prefix(signature.find("= ") + 2);
  return signature.substr(0, signature.size() - 1);
}

// "Probe" for "Hs<2>::Probe<int>".
constexpr std::string_view unqualified(std::string_view name) {
  for (int depth = 0; !name.empty() && (depth > 0 || name.back() == '>'); name.remove_suffix(1)) {
    depth += name.back() == '>' ? 1 : name.back() == '<' ? -1 : 0;
  }
  return name.substr(name.rfind(':') + 1);
}

template <class T>
constexpr auto type_name() {
  return argument_in(__PRETTY_FUNCTION__);
}

// Empty if the value has no name, which compilers spell as "(Kind)3" or "3".
template <auto Value>
constexpr auto enumerator_name() {
  const auto name = unqualified(argument_in(__PRETTY_FUNCTION__));
  const bool named =
      !name.empty() && name.find(')') == std::string_view::npos && name.front() > '9';
  return named ? name : std::string_view();
}

template <class Enum, std::size_t... Values>
constexpr auto enumerator_names(std::index_sequence<Values...> /*values*/) {
  return std::array{enumerator_name<static_cast<Enum>(Values)>()...};
}

// The entries of a list such as "a, b, c".
template <std::size_t Count>
constexpr std::array<std::string_view, Count> listed_names(std::string_view list) {
  std::array<std::string_view, Count> names;
  for (std::string_view& name : names) {
    list.remove_prefix(list.find_first_not_of(' '));
    name = list.substr(0, list.find_first_of(", "));
    list.remove_prefix(list.find(',') + 1);
  }
  return names;
}

}  // namespace ringbound::abi
