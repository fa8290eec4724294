#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace ringbound::abi {

// A process's state or a message, of a type that only its algorithm knows. Unlike std::any it
// keeps small plain structs in place and moves them without a call, which long runs depend on.
class Object {
 public:
  Object() = default;
  Object(const Object& other) : box_(other.box_ != nullptr ? other.box_->clone() : nullptr) {
    copy_bytes(other.bytes_.data());
  }
  Object(Object&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {
    copy_bytes(other.bytes_.data());
  }
  Object& operator=(const Object& other) { return *this = Object(other); }
  // The old box goes when the other does, which keeps a call out of the quickest loops.
  Object& operator=(Object&& other) noexcept {
    copy_bytes(other.bytes_.data());
    std::swap(box_, other.box_);
    return *this;
  }
  ~Object() { delete box_; }

  template <class T>
  static Object of(T value) {
    Object object;
    object.assign(std::move(value));
    return object;
  }

  template <class T>
  void assign(T value) {
    if constexpr (std::is_same_v<T, Object>) {
      *this = std::move(value);
    } else if constexpr (fits_in_place<T>) {
      __builtin_memset(bytes_.data(), 0, sizeof(T));
      new (bytes_.data()) T(std::move(value));
    } else {
      delete std::exchange(box_, new Boxed<T>(std::move(value)));
    }
  }

  // T must be the type that the object was made of.
  template <class T>
  T& as() {
    if constexpr (fits_in_place<T>) {
      return *std::launder(reinterpret_cast<T*>(bytes_.data()));
    } else {
      return static_cast<Boxed<T>*>(box_)->value;
    }
  }
  template <class T>
  const T& as() const {
    return const_cast<Object*>(this)->as<T>();
  }

 private:
  struct Box {
    virtual ~Box() = default;
    virtual Box* clone() const = 0;
  };
  template <class T>
  struct Boxed final : Box {
    explicit Boxed(T initial) : value(std::move(initial)) {}
    Box* clone() const override { return new Boxed(value); }
    T value;
  };

  static constexpr std::size_t capacity = 24;
  template <class T>
  static constexpr bool fits_in_place = std::is_trivially_copyable_v<T> && sizeof(T) <= capacity &&
                                        alignof(T) <= alignof(std::uint64_t);

  // Word by word, and kept so by the empty asm: a wide load of what narrow stores have just written
  // stalls the processor, which doubled the time of a step.
  void copy_bytes(const std::byte* from) {
#pragma GCC unroll 3
    for (std::size_t offset = 0; offset < capacity; offset += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      __builtin_memcpy(&word, from + offset, sizeof(word));
      asm("" : "+r"(word));
      __builtin_memcpy(bytes_.data() + offset, &word, sizeof(word));
    }
  }

  alignas(std::uint64_t) std::array<std::byte, capacity> bytes_{};
  Box* box_ = nullptr;
};

}  // namespace ringbound::abi
