// An integer such as 2 * lap + 5 or 2^lap - distance, which stands for all its values at once.
// docs/proof-terms.md has the rules.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>

#include <ringbound/abi/interface.hpp>

#include "support/enums.hpp"

namespace ringbound::proving {

// A lap is at least 0, its power is 2^lap, and a distance is at least 1. The other lap is that of a
// second process. The ring's size is at least 2.
enum class Symbol { lap, power, distance, other_lap, other_power, size };

// A constant plus a multiple of each symbol, or else *open*: any integer at all.
class Term {
 public:
  Term(std::int64_t constant = 0);  // Open if that is huge.
  Term(Symbol symbol);
  static Term open();

  bool is_open() const { return is_open_; }
  std::optional<std::int64_t> as_constant() const;
  std::int64_t factor(Symbol symbol) const { return factors_.at(number(symbol)); }
  bool has_any(std::initializer_list<Symbol> symbols) const;

  bool is_never_negative() const;
  // Whether it passes every bound as the lap grows, and depends on nothing else.
  bool grows_with_the_lap() const;
  // No value is further from 0, while the laps and the distance are at most these.
  double largest_magnitude(double laps, double distance) const;

  Term with(Symbol symbol, const Term& value) const;
  Term at_lap(int lap) const;
  Term at_next_lap() const;
  Term at_previous_lap() const;
  Term with_laps_exchanged() const;

  friend Term operator+(const Term& first, const Term& second);
  friend Term operator-(const Term& first, const Term& second) { return first + second * -1; }
  friend Term operator*(const Term& first, const Term& second);
  // For a container. Two open terms are equal here, though their values may differ.
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with.
  friend auto operator<=>(const Term&, const Term&) = default;

  // Of an operation other than a test. Nothing, if it could fail for some values.
  static std::optional<Term> result(abi::Operation operation, const Term& first, const Term& second,
                                    bool is_limited);

 private:
  Term limited() const;
  Term power_of_two() const;
  // Rounded down.
  Term divided_by(const Term& divisor) const;

  std::array<std::int64_t, 6> factors_{};
  std::int64_t constant_ = 0;
  bool is_open_ = false;
};

}  // namespace ringbound::proving
