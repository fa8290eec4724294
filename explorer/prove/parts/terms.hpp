// Puts terms into states and messages, and answers a handler that computes with them.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "explorer/prove/parts/term.hpp"
#include "explorer/prove/parts/values.hpp"

namespace ringbound::proving {

inline constexpr std::string_view growing_int_has_no_limit =
    "A GrowingInt is taken to have no limit. None that the proof follows comes to its real limit "
    "on "
    "a ring of up to 2^24, the largest that the tool runs.";

// What it notes is not thrown, since a handler could catch.
class Terms final : public Choices {
 public:
  using Change = std::function<Term(const Term&)>;

  explicit Terms(const Algorithm& algorithm);
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;
  ~Terms() override;

  // These two pass over the integers in one order, and leave out the plain ones of C++.
  Values changed(Values values, const Change& change);
  std::vector<Term> integers_in(const Values& values);

  // Calls `step` once for each way in which its tests can come out, given that the `facts` are
  // never negative. Elsewhere, a test that can come out both ways makes the step fail.
  void for_each_way(const std::vector<Term>& facts, const std::function<void()>& step);
  // The terms that are not negative on this way.
  const std::vector<Term>& facts() const { return facts_; }
  bool is_never_negative(const Term& term) const;

  // Whether a GrowingInt has been computed with, and whether none reaches its limit.
  bool has_limited() const { return !limited_.empty(); }
  bool stays_within_limits(double laps, double distance) const;

  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/,
                     std::uint64_t /*sides*/) override {
    return 0;  // The stepper observes it, and no argument with terms allows one.
  }
  bool test_unknown(std::int64_t other) override;
  std::optional<abi::Integer> calculate(abi::Calculation asked) override;

  // A dict may then miss that a term equals a plain integer, so this needs an argument of its own.
  bool allows_keys = false;
  bool has_met_a_key = false;
  bool has_tested_unknown = false;

 private:
  class Changer;

  Term term_of(abi::Integer integer) const;
  abi::Integer name_of(const Term& term);
  std::optional<bool> is_negative(const Term& term);
  std::optional<bool> is_zero(const Term& term);
  std::optional<bool> next_answer();
  void learn(const Term& fact);

  const Algorithm& algorithm_;
  bool had_terms_;
  std::vector<Term> named_;
  std::map<Term, std::int64_t> names_;
  std::set<Term> limited_;

  bool may_branch_ = false;
  std::vector<bool> answers_;
  std::size_t answers_used_ = 0;
  std::vector<Term> facts_;
  std::vector<Term> not_zero_;
};

}  // namespace ringbound::proving
