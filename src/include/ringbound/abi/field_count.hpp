// Counts a plain struct's fields, by how many values its braces take.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace ringbound::abi {

template <std::size_t>
struct AnyField {
  template <class T>
  operator T() const;
};

template <class Derived>
struct AnyBase {
  template <class T, std::enable_if_t<std::is_base_of_v<T, Derived>, int> = 0>
  operator T() const;
};

template <class T>
concept HasBase = requires {
  T{AnyBase<T>(), {}};
};

// A C array takes one value for each element.
template <class Field>
inline constexpr std::size_t values_in = sizeof(Field) / sizeof(std::remove_all_extents_t<Field>);

template <class T, std::size_t... Listed>
constexpr bool takes_one_more(std::index_sequence<Listed...> /*listed*/) {
  return requires {
    T{AnyField<Listed>()..., {}};
  };
}

// False where it cannot tell.
template <class T, class... Listed>
constexpr auto surely_has_more(const T& /*whole*/, const Listed&... /*listed*/) {
  constexpr std::size_t values = (values_in<Listed> + ... + 0);
  if constexpr (sizeof...(Listed) == 0) {
    return std::bool_constant<!std::is_empty_v<T>>();
  } else if constexpr (!std::is_aggregate_v<T> || HasBase<T> || values > 256) {
    return std::false_type();
  } else {
    return std::bool_constant<takes_one_more<T>(std::make_index_sequence<values>())>();
  }
}

}  // namespace ringbound::abi
