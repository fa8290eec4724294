#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "explorer/prove/two_arcs/checker/parts.hpp"

namespace ringbound::two_arcs::checking {

// Answers a step from a list, which it extends with zeros, unless the terms leave only one answer.
class Answers final : public Choices {
 public:
  explicit Answers(std::vector<Term> terms) : terms_(std::move(terms)) {
    check(!terms_.empty() && terms_.front() == Term(Symbol::size));
  }

  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/, std::uint64_t sides) override {
    asked.push_back(sides);
    given.resize(std::max(given.size(), asked.size()));
    return given[asked.size() - 1];
  }
  bool test_unknown(std::int64_t /*other*/) override { return coin({}, 0, 2) == 0; }

  std::optional<abi::Integer> calculate(abi::Calculation question) override {
    const Term first = term_of(question.first);
    const Term second = term_of(question.second);
    const Signs signs = signs_of(first - second);
    switch (question.operation) {
      case abi::Operation::hash:
        return std::nullopt;
      case abi::Operation::is_less:
        return answer(signs.negative, signs.zero || signs.positive);
      case abi::Operation::is_equal:
        return answer(signs.zero, signs.negative || signs.positive);
      default:
        const std::optional<Term> result = Term::result(question.operation, first, second, false);
        return result ? std::optional(name_of(*result)) : std::nullopt;
    }
  }

  // `distance` is that of the listed view, in terms of the step's. It may have none.
  bool covers(abi::Integer listed, abi::Integer met, const std::optional<Term>& distance) const {
    const Term term = term_of(listed);
    const Signs signs =
        signs_of(term.with(Symbol::distance, distance.value_or(Term::open())) - term_of(met));
    return (listed.is_term && term.is_open()) || (!signs.negative && !signs.positive);
  }

  HopsLeft left = HopsLeft::none;
  std::vector<std::uint64_t> given;
  std::vector<std::uint64_t> asked;

 private:
  struct Signs {
    bool negative = true;
    bool zero = true;
    bool positive = true;
  };

  // Every case comes from the smallest by adding processes behind the message or, if the hops that
  // are left are not known, ahead of it. Each of the two changes a term by a fixed amount.
  Signs signs_of(const Term& term) const {
    const auto at = [&](int distance, int size) {
      return term.with(Symbol::distance, distance).with(Symbol::size, size).as_constant();
    };
    const int distance = left == HopsLeft::none ? 2 : 1;
    const int size = distance + number(left);
    const auto least = at(distance, size);
    const auto behind = at(distance + 1, size + 1);
    const auto ahead = left == HopsLeft::more ? at(distance, size + 1) : least;
    if (!least || !behind || !ahead) {
      return {};
    }
    const bool falls = std::min(*behind, *ahead) < *least;
    const bool rises = std::max(*behind, *ahead) > *least;
    return {*least < 0 || falls, *least == 0 || (*least < 0 ? rises : falls), *least > 0 || rises};
  }

  abi::Integer answer(bool may_be_true, bool may_be_false) {
    return {may_be_true && (!may_be_false || test_unknown(0)) ? 1 : 0};
  }

  Term term_of(abi::Integer integer) const {
    return integer.is_term ? terms_.at(to_size(integer.value)) : Term(integer.value);
  }
  // As the search does, it gives a number where it can, since a handler may need one.
  abi::Integer name_of(const Term& term) {
    const Term distance =
        left == HopsLeft::more ? Symbol::distance : Term(Symbol::size) - number(left);
    if (const auto constant = term.with(Symbol::distance, distance).as_constant()) {
      return {*constant};
    }
    if (std::ranges::count(terms_, term) == 0) {
      terms_.push_back(term);
    }
    return {std::ranges::find(terms_, term) - terms_.begin(), true};
  }

  std::vector<Term> terms_;
};

}  // namespace ringbound::two_arcs::checking
