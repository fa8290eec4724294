// RINGBOUND_FIELDS, and how each type that a field may have is taken apart.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <ringbound/abi/field_count.hpp>
#include <ringbound/abi/interface.hpp>
#include <ringbound/abi/names.hpp>
#include <ringbound/growing_int.hpp>
#include <ringbound/id.hpp>

// Lists every data member of the struct that it stands in, in any order. A field left out would
// merge different states, so the structured binding makes that a compile error. Where the fields
// can be counted, the assertion says so more plainly, and the binding is left out.
#define RINGBOUND_FIELDS(...)                                                                  \
  friend struct ::ringbound::abi::Fields;                                                      \
  void ringbound_fields(::ringbound::abi::FieldWriter& ringbound_writer) const {               \
    constexpr bool ringbound_lists_all =                                                       \
        !decltype(::ringbound::abi::surely_has_more(*this __VA_OPT__(, ) __VA_ARGS__))::value; \
    static_assert(ringbound_lists_all,                                                         \
                  "ringbound: RINGBOUND_FIELDS must list every field of the struct");          \
    const auto ringbound_listed = ::ringbound::abi::Fields::addresses(__VA_ARGS__);            \
    static constexpr auto ringbound_names =                                                    \
        ::ringbound::abi::listed_names<std::tuple_size_v<decltype(ringbound_listed)>>(         \
            #__VA_ARGS__);                                                                     \
    [&]([[maybe_unused]] const auto& ringbound_struct) {                                       \
      if constexpr (ringbound_lists_all) {                                                     \
        __VA_OPT__(const auto& [__VA_ARGS__] = ringbound_struct; /* list every field */)       \
        ::ringbound::abi::Fields::write_record(ringbound_writer, ringbound_names,              \
                                               ringbound_listed __VA_OPT__(, ) __VA_ARGS__);   \
      }                                                                                        \
    }(*this);                                                                                  \
  }

namespace ringbound::abi {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

// A user's class that merely looks like a container could hide other fields.
template <class T>
concept Standard = type_name<T>()
.starts_with("std::");

template <class T>
concept Container = std::is_array_v<T> ||(Standard<T>&& requires(T container) {
  container.begin();
  container.swap(container);
  requires !std::is_same_v<T, std::string_view>;
});

template <class T>
concept Bitset = type_name<T>()
.starts_with("std::bitset<");

// What a comparison or a hash remembers would be state that no list of fields shows.
template <class T>
concept HasHiddenState = requires {
  requires !std::is_empty_v<typename T::key_compare>;
}
|| requires {
  requires !std::is_empty_v<typename T::hasher> || !std::is_empty_v<typename T::key_equal>;
}
|| requires {
  requires !std::is_empty_v<typename T::value_compare> && requires {
    typename T::container_type;
  };
};

template <class T>
concept ContainerAdaptor = Standard<T> && requires {
  typename T::container_type;
};

struct Fields {
  // The class matters: a list inherited from a base says nothing of the derived struct's fields.
  template <class T>
  static constexpr bool are_listed = requires {
    requires std::is_same_v<decltype(&T::ringbound_fields), void (T::*)(FieldWriter&) const>;
  };

  template <class... Members>
  static std::array<const void*, sizeof...(Members)> addresses(const Members&... members) {
    return {&members...};
  }

  // The members come in the order of their declaration, the names in the order of the list.
  template <std::size_t Count, class... Members>
  static void write_record(FieldWriter& writer,
                           [[maybe_unused]] const std::array<std::string_view, Count>& names,
                           [[maybe_unused]] const std::array<const void*, Count>& listed,
                           const Members&... members) {
    [[maybe_unused]] std::size_t declared = 0;
    writer.begin_record();
    ((writer.key(names[place_of(&members, listed, declared++)]), write(writer, members)), ...);
    writer.end_record();
  }

  template <class T>
  static void write(FieldWriter& writer, const T& value) {
    if constexpr (std::is_same_v<T, Id>) {
      IdAccess::write(value, writer);
    } else if constexpr (std::is_same_v<T, GrowingInt>) {
      GrowingIntAccess::write(value, writer);
    } else if constexpr (std::is_same_v<T, bool>) {
      writer.boolean(value);
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(std::uint64_t)) {
      write_integer(writer, value);
    } else if constexpr (std::is_same_v<T, Port>) {
      writer.numbers_ports ? write_integer(writer, port_number(value)) : write_enum(writer, value);
    } else if constexpr (std::is_enum_v<T>) {
      write_enum(writer, value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      give_spare_room(writer, value);
      writer.text(value);
    } else if constexpr (are_listed<T>) {
      value.ringbound_fields(writer);
    } else if constexpr (is_instance<T, std::optional>) {
      write_optional(writer, value);
    } else if constexpr (is_instance<T, std::variant>) {
      write_variant(writer, value);
    } else if constexpr (is_instance<T, std::pair> || is_instance<T, std::tuple>) {
      writer.begin_list();
      std::apply([&](const auto&... parts) { (write(writer, parts), ...); }, value);
      writer.end_list();
    } else if constexpr (Bitset<T>) {
      writer.spelled(value.to_string(), value.size());
    } else if constexpr (Standard<T> && HasHiddenState<T>) {
      static_assert(
          !HasHiddenState<T>,
          "ringbound: a container's comparison cannot be stored; make it an empty struct");
    } else if constexpr (Container<T>) {
      write_container(writer, value);
    } else if constexpr (ContainerAdaptor<T>) {
      write_adaptor(writer, value);
    } else if constexpr (std::is_class_v<T> && !Standard<T> && !std::is_empty_v<T>) {
      static_assert(are_listed<T>, "ringbound: this struct must list its RINGBOUND_FIELDS(...)");
    } else {
      static_assert(std::is_empty_v<T>,
                    "ringbound: a field of this type cannot be stored; use ids, integers, "
                    "booleans, enums, strings, structs and standard containers");
      write_record(writer, {}, addresses());
    }
  }

 private:
  template <std::size_t Count>
  static std::size_t place_of(const void* member, const std::array<const void*, Count>& listed,
                              std::size_t declared) {
    for (std::size_t offset = 0; offset < Count; ++offset) {
      if (listed[(declared + offset) % Count] == member) {
        return (declared + offset) % Count;
      }
    }
    return declared;  // A bit-field has no address of its own.
  }

  template <class T>
  static void write_integer(FieldWriter& writer, T value) {
    const bool negative = value < T{};
    const auto bits = static_cast<std::uint64_t>(+value);
    writer.integer(negative, negative ? 0 - bits : bits);
  }

  // Only a scoped enum may be given any value at compile time, to look for its name.
  template <class T>
  static void write_enum(FieldWriter& writer, T value) {
    const auto number = static_cast<std::underlying_type_t<T>>(value);
    if constexpr (!std::is_convertible_v<T, int>) {
      static constexpr auto names = enumerator_names<T>(std::make_index_sequence<16>());
      const auto index = static_cast<std::size_t>(+number);
      if (index < names.size() && !names[index].empty()) {
        writer.spelled(names[index], bits_in(index));
        return;
      }
    }
    write_integer(writer, number);
  }

  template <class T>
  static void write_optional(FieldWriter& writer, const T& value) {
    writer.tag(value.has_value() ? 1 : 0);
    if (value.has_value()) {
      write(writer, *value);
    } else {
      writer.null();
    }
  }

  template <class T>
  static void write_variant(FieldWriter& writer, const T& value) {
    writer.tag(value.index());
    writer.begin_record();
    std::visit(
        [&]<class Alternative>(const Alternative& alternative) {
          constexpr std::string_view name = unqualified(type_name<Alternative>());
          writer.key(name);
          write(writer, alternative);
        },
        value);
    writer.end_record();
  }

  // A capacity is lost in a copy, so it cannot be state. This shows a step that depends on one.
  template <class T>
  static void give_spare_room(const FieldWriter& writer, const T& container) {
    if constexpr (requires { container.capacity(); }) {
      if (writer.spare_room != 0) {
        const_cast<T&>(container).reserve(container.size() + writer.spare_room);
      }
    }
  }

  // In the order of iteration, also for a hashed container, since a handler can see that order. Its
  // buckets decide where later items go.
  template <class T>
  static void write_container(FieldWriter& writer, const T& container) {
    give_spare_room(writer, container);
    if constexpr (requires { container.bucket_count(); }) {
      writer.tag(container.bucket_count());
      writer.tag(std::bit_cast<std::uint32_t>(container.max_load_factor()));
    }
    writer.begin_list();
    for (const auto& element : container) {
      write(writer, element);
    }
    writer.end_list();
  }

  template <class T>
  static void write_adaptor(FieldWriter& writer, const T& adaptor) {
    struct Opened : T {
      static const auto& contents(const T& closed) { return closed.*&Opened::c; }
    };
    write(writer, Opened::contents(adaptor));
  }
};

}  // namespace ringbound::abi
