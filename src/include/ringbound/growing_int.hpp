#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include <ringbound/abi/interface.hpp>

namespace ringbound {

// An int for a field that grows with the ring, such as a count of hops. `prove` can make it
// unknown: arithmetic on it is then unknown too, and a test of it goes both ways. Or it makes it a
// term, and answers for each operation.
//
// No operation overflows, since a proof could not rule that out: a result stops at `largest` or at
// `-largest`, and a shift by a negative amount goes the other way.
class GrowingInt {
 public:
  static constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max();

  constexpr GrowingInt() = default;
  template <std::integral Number>
  constexpr GrowingInt(Number number)
      : value_(std::cmp_greater(+number, largest)     ? largest
               : std::cmp_greater(+number, last_term) ? static_cast<std::int32_t>(number)
                                                      : far_below_zero(number)) {}

  // For an index, a coin and the like. It ends a proof in which the number is unknown.
  constexpr int value() const {
    if (is_unknown() || is_term()) [[unlikely]] {
      abi::current_host->refuse_unknown("needs the value of an integer that the proof leaves open");
    }
    return value_;
  }
  constexpr explicit operator bool() const { return *this != 0; }

  friend constexpr bool operator==(GrowingInt first, GrowingInt second) {
    return are_plain(first, second) ? first.value_ == second.value_
                                    : test(abi::Operation::is_equal, first, second);
  }
  friend constexpr bool operator<(GrowingInt first, GrowingInt second) {
    return are_plain(first, second) ? first.value_ < second.value_
                                    : test(abi::Operation::is_less, first, second);
  }
  friend constexpr bool operator>(GrowingInt first, GrowingInt second) { return second < first; }
  friend constexpr bool operator<=(GrowingInt first, GrowingInt second) {
    return !(second < first);
  }
  friend constexpr bool operator>=(GrowingInt first, GrowingInt second) {
    return !(first < second);
  }
  friend constexpr std::strong_ordering operator<=>(GrowingInt first, GrowingInt second) {
    if (first == second) {
      return std::strong_ordering::equal;
    }
    return first < second ? std::strong_ordering::less : std::strong_ordering::greater;
  }

// NOLINTBEGIN(bugprone-macro-parentheses): the symbol is no expression.
#define RINGBOUND_OPERATOR(symbol, operation, first_and_second)                    \
  friend constexpr GrowingInt operator symbol(GrowingInt left, GrowingInt right) { \
    if (!are_plain(left, right) && (left.is_term() || right.is_term())) {          \
      return calculate(abi::Operation::operation, left, right);                    \
    }                                                                              \
    const std::int64_t first = left.value_;                                        \
    const std::int64_t second = right.value_;                                      \
    const std::int64_t result = first_and_second;                                  \
    return are_known(left, right) ? GrowingInt(result) : unknown();                \
  }                                                                                \
  constexpr GrowingInt& operator symbol##=(GrowingInt right) {                     \
    return *this = *this symbol right;                                             \
  }
  // NOLINTEND(bugprone-macro-parentheses)

  RINGBOUND_OPERATOR(+, add, (first + second))
  RINGBOUND_OPERATOR(-, subtract, (first - second))
  RINGBOUND_OPERATOR(*, multiply, (first * second))
  RINGBOUND_OPERATOR(/, divide, (first / divisor(second)))
  RINGBOUND_OPERATOR(%, remainder, (first % divisor(second)))
  RINGBOUND_OPERATOR(&, bit_and, (first & second))
  RINGBOUND_OPERATOR(|, bit_or, (first | second))
  RINGBOUND_OPERATOR(^, bit_xor, (first ^ second))
  RINGBOUND_OPERATOR(<<, shift_left, shifted(first, second))
  RINGBOUND_OPERATOR(>>, shift_right, shifted(first, -second))

#undef RINGBOUND_OPERATOR

  constexpr GrowingInt operator-() const {
    return 0 - *this;
  }
  constexpr GrowingInt& operator++() {
    return *this += 1;
  }
  constexpr GrowingInt& operator--() {
    return *this -= 1;
  }
  constexpr GrowingInt operator++(int) {
    return std::exchange(*this, *this + 1);
  }
  constexpr GrowingInt operator--(int) {
    return std::exchange(*this, *this - 1);
  }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      GrowingInt number) {
    return out << number.value();
  }

 private:
  friend struct GrowingIntAccess;

  static constexpr std::int32_t unknown_value = -largest - 1;
  // In a proof with terms, the numbers just above `-largest` are their names.
  static constexpr std::int32_t last_term = -largest + abi::Integer::most_terms;

  static constexpr GrowingInt unknown() {
    GrowingInt number;
    number.value_ = unknown_value;
    return number;
  }
  constexpr bool is_unknown() const {
    return value_ == unknown_value;
  }
  static constexpr bool are_known(GrowingInt first, GrowingInt second) {
    return __builtin_expect(static_cast<long>(!first.is_unknown() && !second.is_unknown()), 1) != 0;
  }
  static constexpr bool are_plain(GrowingInt first, GrowingInt second) {
    return __builtin_expect(
               static_cast<long>(first.value_ > last_term && second.value_ > last_term), 1) != 0;
  }
  static constexpr bool test(abi::Operation operation, GrowingInt first, GrowingInt second) {
    if (first.is_term() || second.is_term()) {
      return calculate(operation, first, second).value_ == 1;
    }
    if (!are_known(first, second)) {
      return abi::current_host->test_unknown(std::max(first.value_, second.value_));
    }
    return operation == abi::Operation::is_equal ? first.value_ == second.value_
                                                 : first.value_ < second.value_;
  }

  static constexpr bool could_be_term(std::int64_t number) {
    return number > -largest && number <= last_term;
  }
  static constexpr bool stands_for_term(std::int64_t number) {
    return could_be_term(number) && !std::is_constant_evaluated() && abi::has_terms;
  }
  constexpr bool is_term() const {
    return stands_for_term(value_);
  }
  static constexpr std::int32_t far_below_zero(std::int64_t number) {
    if (stands_for_term(number)) {
      throw std::domain_error("an integer is too far below zero for the proof");
    }
    return static_cast<std::int32_t>(std::max<std::int64_t>(number, -largest));
  }
  constexpr abi::Integer as_integer() const {
    return could_be_term(value_) ? abi::Integer{last_term - value_, true} : abi::Integer{value_};
  }
  static GrowingInt of(abi::Integer integer) {
    GrowingInt number = integer.value;
    number.value_ = integer.is_term ? last_term - number.value_ : number.value_;
    return number;
  }
  [[gnu::cold]] static GrowingInt calculate(abi::Operation operation, GrowingInt first,
                                            GrowingInt second) {
    if (!are_known(first, second)) {
      abi::current_host->refuse_unknown("combines two kinds of integer that a proof leaves open");
    }
    return of(
        abi::current_host->calculate({operation, first.as_integer(), second.as_integer(), true}));
  }

  static constexpr std::int64_t divisor(std::int64_t number) {
    if (number == unknown_value) {
      abi::current_host->refuse_unknown("divides by an integer that the proof leaves open");
    }
    if (number == 0) {
      throw std::domain_error("a division by zero");
    }
    return number;
  }
  static constexpr std::int64_t shifted(std::int64_t number, std::int64_t places) {
    return places >= 0 ? number << std::min<std::int64_t>(places, 31)
                       : number >> std::min<std::int64_t>(-places, 31);
  }

  std::int32_t value_ = 0;
};

// For the engines.
struct GrowingIntAccess {
  static void write(const GrowingInt& number, abi::FieldWriter& writer) {
    if (writer.replaces_integers && !number.is_unknown()) [[unlikely]] {
      const_cast<GrowingInt&>(number) = GrowingInt::of(writer.replacement(number.as_integer()));
    }
    if (!number.is_unknown() && writer.growing_integer(number.value_)) {
      const_cast<GrowingInt&>(number) = GrowingInt::unknown();
    }
    if (number.is_unknown()) {
      writer.unknown_integer(abi::no_lower_bound);
    }
  }
};

}  // namespace ringbound
