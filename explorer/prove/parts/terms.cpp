#include "explorer/prove/parts/terms.hpp"

#include <absl/cleanup/cleanup.h>

#include <algorithm>

#include <ringbound/growing_int.hpp>

#include "model/key.hpp"

namespace ringbound::proving {
namespace {

// Far fewer than a GrowingInt has room for, so that a number near its limit is no name.
constexpr std::size_t most_named_terms = 4096;
constexpr std::size_t most_tests_in_a_step = 8;

}  // namespace

class Terms::Changer final : public Key {
 public:
  Changer(Terms& terms, const Change& change)
      : Key(terms.algorithm_), terms_(terms), change_(change) {
    replaces_integers = true;
  }

  abi::Integer replacement(abi::Integer stored) override {
    const Term before = terms_.term_of(stored);
    has_met_a_huge_integer |= before.is_open() && stored != terms_.name_of(before);
    const Term after = change_(before);
    return after == before ? stored : terms_.name_of(after);
  }

  bool has_met_a_huge_integer = false;

 private:
  Terms& terms_;
  const Change& change_;
};

Terms::Terms(const Algorithm& algorithm)
    : algorithm_(algorithm), had_terms_(std::exchange(abi::has_terms, true)) {}

Terms::~Terms() {
  abi::has_terms = had_terms_;
}

Values Terms::changed(Values values, const Change& change) {
  Changer changer(*this, change);
  for (const Object& message : values.messages) {
    changer.add_message(message);
  }
  for (const Process& process : values.processes) {
    algorithm_.write_state(process.state, changer);
  }
  check(!changer.has_met_a_huge_integer,
        "a field holds an integer that is too large for the proof");
  return values;
}

std::vector<Term> Terms::integers_in(const Values& values) {
  std::vector<Term> all;
  changed(values, [&](const Term& term) { return all.emplace_back(term); });
  return all;
}

Term Terms::term_of(abi::Integer integer) const {
  if (!integer.is_term) {
    return integer.value;
  }
  const auto name = static_cast<std::size_t>(integer.value);
  return name < named_.size() ? named_[name] : Term::open();
}

abi::Integer Terms::name_of(const Term& term) {
  if (const std::optional<std::int64_t> constant = term.as_constant()) {
    return {*constant};
  }
  const Term named =
      named_.size() < most_named_terms || names_.contains(term) ? term : Term::open();
  const auto [entry, is_new] = names_.emplace(named, named_.size());
  if (is_new) {
    named_.push_back(named);
  }
  return {entry->second, true};
}

void Terms::for_each_way(const std::vector<Term>& facts, const std::function<void()>& step) {
  const absl::Cleanup forget = [this] {
    may_branch_ = false;
    answers_.clear();
    facts_.clear();
    not_zero_.clear();
  };
  may_branch_ = true;
  while (true) {
    facts_ = facts;
    not_zero_.clear();
    answers_used_ = 0;
    step();
    while (!answers_.empty() && answers_.back()) {
      answers_.pop_back();
    }
    if (answers_.empty()) {
      return;
    }
    answers_.back() = true;
  }
}

std::optional<bool> Terms::next_answer() {
  if (!may_branch_ || answers_used_ == most_tests_in_a_step) {
    return std::nullopt;
  }
  if (answers_used_ == answers_.size()) {
    answers_.push_back(false);
  }
  return answers_[answers_used_++];
}

bool Terms::is_never_negative(const Term& term) const {
  return term.is_never_negative() || std::ranges::any_of(facts_, [&](const Term& fact) {
           return (term - fact).is_never_negative();
         });
}

// What is not negative and not 0 is at least 1.
void Terms::learn(const Term& fact) {
  facts_.push_back(fact);
  for (const Term& term : not_zero_) {
    for (const Term& side : {term, term * -1}) {
      if (is_never_negative(side)) {
        facts_.push_back(side - 1);
      }
    }
  }
}

std::optional<bool> Terms::is_negative(const Term& term) {
  if (is_never_negative(term) || is_never_negative(-1 - term)) {
    return !is_never_negative(term);
  }
  const std::optional<bool> answer = next_answer();
  if (answer) {
    learn(*answer ? -1 - term : term);
  }
  return answer;
}

std::optional<bool> Terms::is_zero(const Term& term) {
  if (is_never_negative(term - 1) || is_never_negative(-1 - term)) {
    return false;
  }
  if (is_never_negative(term) && is_never_negative(0 - term)) {
    return true;
  }
  const std::optional<bool> answer = next_answer();
  if (answer == true) {
    learn(term);
    learn(0 - term);
  } else if (answer == false) {
    not_zero_.push_back(term);
    learn(0);
  }
  return answer;
}

bool Terms::test_unknown(std::int64_t /*other*/) {
  has_tested_unknown = true;
  return false;
}

std::optional<abi::Integer> Terms::calculate(abi::Calculation asked) {
  const Term first = term_of(asked.first);
  const Term second = term_of(asked.second);
  if (asked.is_limited) {
    limited_.insert({first, second});
  }
  if (asked.operation == abi::Operation::hash) {
    has_met_a_key = true;
    return allows_keys && !first.is_open() ? std::optional(abi::Integer{}) : std::nullopt;
  }
  if (asked.operation == abi::Operation::is_equal || asked.operation == abi::Operation::is_less) {
    const std::optional<bool> answer = asked.operation == abi::Operation::is_equal
                                           ? is_zero(first - second)
                                           : is_negative(first - second);
    return answer ? std::optional(abi::Integer{*answer ? 1 : 0}) : std::nullopt;
  }
  const std::optional<Term> result = Term::result(asked.operation, first, second, asked.is_limited);
  if (result && asked.is_limited) {
    limited_.insert(*result);
  }
  return result ? std::optional(name_of(*result)) : std::nullopt;
}

bool Terms::stays_within_limits(double laps, double distance) const {
  return std::ranges::all_of(limited_, [&](const Term& term) {
    return term.largest_magnitude(laps, distance) <= GrowingInt::largest;
  });
}

}  // namespace ringbound::proving
