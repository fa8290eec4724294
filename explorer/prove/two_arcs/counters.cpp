#include "explorer/prove/two_arcs/counters.hpp"

#include <algorithm>

namespace ringbound::two_arcs {
namespace {

// So that there are few terms: n + 4 is kept, and n + 5 is left open.
constexpr std::int64_t largest_coefficient = 4;

std::int64_t constant_in(const Term& term) {
  return term.with(Symbol::distance, 0).with(Symbol::size, 0).as_constant().value_or(0);
}

}  // namespace

class Counters::Writer final : public FieldNames {
 public:
  Writer(Counters& owner, Holder holder, Distance distance)
      : FieldNames(owner.algorithm_, holder), owner_(owner), distance_(distance) {
    replaces_integers = true;
  }

  abi::Integer replacement(abi::Integer stored) override {
    return owner_.name_of(
        owner_.restated(owner_.term_of(stored), name_of_next_integer(), distance_));
  }

 private:
  Counters& owner_;
  Distance distance_;
};

Counters::Counters(const Algorithm& algorithm, const Growth& growth, std::vector<Term>& terms)
    : algorithm_(algorithm), growth_(growth), terms_(terms) {}

// Where the hops that are left are known, so is the distance.
Term Counters::term_of(abi::Integer integer) const {
  const Term term = integer.is_term ? terms_.at(to_size(integer.value)) : Term(integer.value);
  return left_ == HopsLeft::more ? term
                                 : term.with(Symbol::distance, Term(Symbol::size) - number(left_));
}

abi::Integer Counters::name_of(const Term& term) {
  if (const std::optional<std::int64_t> constant = term.as_constant()) {
    return {*constant};
  }
  const std::int64_t name = std::ranges::find(terms_, term) - terms_.begin();
  if (name == std::ssize(terms_)) {
    terms_.push_back(term);
  }
  return {name, true};
}

// With two hops left or more, the ring's size is the distance plus another number from 2 on.
bool Counters::is_never_negative(const Term& term) const {
  const Term size = Term(Symbol::size) + (left_ == HopsLeft::more ? Term(Symbol::distance) : 0);
  return term.with(Symbol::size, size).is_never_negative();
}

std::optional<abi::Integer> Counters::calculate(abi::Calculation asked, Choices& choices) {
  if (asked.operation == abi::Operation::hash) {
    return std::nullopt;
  }
  const Term first = term_of(asked.first);
  const Term second = term_of(asked.second);
  if (asked.operation != abi::Operation::is_equal && asked.operation != abi::Operation::is_less) {
    const std::optional<Term> result = Term::result(asked.operation, first, second, false);
    return result ? std::optional(name_of(*result)) : std::nullopt;
  }
  const Term excess = first - second;
  const bool is_test_of_order = asked.operation == abi::Operation::is_less;
  bool answer = false;
  if (is_never_negative(-1 - excess)) {
    answer = is_test_of_order;
  } else if (excess == Term(0)) {
    answer = !is_test_of_order;
  } else if (!is_never_negative(is_test_of_order ? excess : excess - 1)) {
    answer = choices.test_unknown(std::abs(constant_in(first) - constant_in(second)));
  }
  return abi::Integer{answer ? 1 : 0};
}

void Counters::restate(Object& value, Holder holder, Distance distance) {
  Writer(*this, holder, distance).write(value);
}

Term Counters::restated(Term term, const std::string& field, Distance distance) {
  const Term one_less = Term(Symbol::distance) - 1;
  const auto slope = growth_.slopes.find(field);
  if (distance == Distance::grows) {
    term = term.with(Symbol::distance, one_less);
  } else if (term.has_any({Symbol::distance})) {
    return Term::open();
  } else if (distance == Distance::begins && slope != growth_.slopes.end()) {
    term = term + one_less * slope->second;  // The distance is 1, so this adds nothing yet.
  }
  return is_worth_keeping(term, field) ? term : Term::open();
}

bool Counters::is_worth_keeping(const Term& term, const std::string& field) {
  const std::int64_t constant = constant_in(term);
  if (!term.as_constant()) {
    return std::max({std::abs(constant), std::abs(term.factor(Symbol::distance)),
                     std::abs(term.factor(Symbol::size))}) <= largest_coefficient;
  }
  std::set<std::int64_t>& seen = constants_[field];
  seen.insert(constant);
  return std::abs(constant) < least_unknown ||
         (seen.size() <= most_values_of_a_field && !growth_.slopes.contains(field));
}

}  // namespace ringbound::two_arcs
