#include "explorer/prove/parts/term.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace ringbound::proving {
namespace {

// So that the product of two coefficients cannot overflow.
constexpr int most_bits_of_a_coefficient = 30;

bool is_huge(std::int64_t coefficient) {
  constexpr std::int64_t largest = std::int64_t{1} << most_bits_of_a_coefficient;
  return coefficient > largest || coefficient < -largest;
}

}  // namespace

Term::Term(std::int64_t constant)
    : constant_(is_huge(constant) ? 0 : constant), is_open_(is_huge(constant)) {}

Term::Term(Symbol symbol) {
  factors_.at(number(symbol)) = 1;
}

Term Term::open() {
  Term any;
  any.is_open_ = true;
  return any;
}

Term Term::limited() const {
  return is_open_ || is_huge(constant_) || std::ranges::any_of(factors_, is_huge) ? open() : *this;
}

std::optional<std::int64_t> Term::as_constant() const {
  return *this == Term(constant_) ? std::optional(constant_) : std::nullopt;
}

bool Term::has_any(std::initializer_list<Symbol> symbols) const {
  return std::ranges::any_of(symbols, [&](Symbol symbol) { return factor(symbol) != 0; });
}

bool Term::is_never_negative() const {
  const std::int64_t at_least = constant_ + factor(Symbol::power) + factor(Symbol::other_power) +
                                factor(Symbol::distance) + 2 * factor(Symbol::size);
  return !is_open_ && std::ranges::min(factors_) >= 0 && at_least >= 0;
}

bool Term::grows_with_the_lap() const {
  return std::ranges::min(factors_) >= 0 && has_any({Symbol::lap, Symbol::power}) &&
         !has_any({Symbol::distance, Symbol::other_lap, Symbol::other_power, Symbol::size});
}

double Term::largest_magnitude(double laps, double distance) const {
  const std::array values{laps, std::exp2(laps), distance, laps, std::exp2(laps)};
  double sum = std::abs(static_cast<double>(constant_));
  for (std::size_t symbol = 0; symbol < values.size(); ++symbol) {
    if (const auto times = static_cast<double>(factors_.at(symbol)); times != 0) {
      sum += std::abs(times) * values.at(symbol);
    }
  }
  return sum;
}

Term Term::with(Symbol symbol, const Term& value) const {
  Term rest = *this;
  const std::int64_t times = std::exchange(rest.factors_.at(number(symbol)), 0);
  return times == 0 ? rest : rest + value * times;
}

Term Term::at_lap(int lap) const {
  return with(Symbol::lap, lap).with(Symbol::power, Term(lap).power_of_two());
}

Term Term::at_next_lap() const {
  return with(Symbol::lap, Term(Symbol::lap) + 1).with(Symbol::power, Term(Symbol::power) * 2);
}

Term Term::at_previous_lap() const {
  Term halved = *this;
  halved.factors_.at(number(Symbol::power)) /= 2;
  return factor(Symbol::power) % 2 == 0 ? halved.with(Symbol::lap, Term(Symbol::lap) - 1) : open();
}

Term Term::with_laps_exchanged() const {
  Term exchanged = *this;
  auto& factors = exchanged.factors_;
  std::swap(factors.at(number(Symbol::lap)), factors.at(number(Symbol::other_lap)));
  std::swap(factors.at(number(Symbol::power)), factors.at(number(Symbol::other_power)));
  return exchanged;
}

Term operator+(const Term& first, const Term& second) {
  Term sum = first;
  std::ranges::transform(first.factors_, second.factors_, sum.factors_.begin(), std::plus());
  sum.constant_ += second.constant_;
  return second.is_open_ ? second : sum.limited();
}

Term operator*(const Term& first, const Term& second) {
  const bool second_is_constant = second.as_constant().has_value();
  const std::optional<std::int64_t> times = (second_is_constant ? second : first).as_constant();
  if (!times) {
    return Term::open();
  }
  Term product = second_is_constant ? first : second;
  for (std::int64_t& factor : product.factors_) {
    factor *= *times;
  }
  product.constant_ *= *times;
  return product.limited();
}

Term Term::power_of_two() const {
  if (constant_ < 0 || constant_ > most_bits_of_a_coefficient) {
    return open();
  }
  const Term scale = std::int64_t{1} << constant_;
  const Term rest = *this - constant_;
  if (rest == Term(Symbol::lap) || rest == Term(Symbol::other_lap)) {
    return scale * (rest == Term(Symbol::lap) ? Symbol::power : Symbol::other_power);
  }
  return rest == Term(0) ? scale : open();
}

Term Term::divided_by(const Term& divisor) const {
  const std::int64_t by = divisor.as_constant().value_or(0);
  if (by <= 0 || std::ranges::any_of(factors_, [&](auto factor) { return factor % by != 0; })) {
    return open();
  }
  Term quotient = *this;
  for (std::int64_t& factor : quotient.factors_) {
    factor /= by;
  }
  quotient.constant_ = constant_ / by - (constant_ % by < 0 ? 1 : 0);
  return quotient;
}

std::optional<Term> Term::result(abi::Operation operation, const Term& first, const Term& second,
                                 bool is_limited) {
  using enum abi::Operation;
  const bool divides = operation == divide || operation == remainder;
  const bool raises = operation == power || operation == shift_left || operation == shift_right;
  if ((divides && second.as_constant().value_or(0) == 0) ||
      (raises && !is_limited && !second.is_never_negative())) {
    return std::nullopt;
  }
  if (divides && is_limited && !first.is_never_negative()) {
    return open();  // C++ rounds towards 0.
  }
  const auto modulo = [&](const Term& by) { return first - first.divided_by(by) * by; };
  switch (operation) {
    case add:
      return first + second;
    case subtract:
      return first - second;
    case multiply:
      return first * second;
    case divide:
      return first.divided_by(second);
    case remainder:
      return modulo(second);
    case power:
      return first == Term(2) ? second.power_of_two() : open();
    case shift_left:
      return first * second.power_of_two();
    case shift_right:
      return first.divided_by(second.power_of_two());
    case bit_and:
      return second == Term(1) ? modulo(2) : open();
    default:
      return open();
  }
}

}  // namespace ringbound::proving
