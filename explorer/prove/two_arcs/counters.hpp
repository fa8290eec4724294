// Keeps integers as terms in the ring's size and a distance: for a message, the hops that it will
// have made when it arrives; for a process, those of the next message of the procession.
#pragma once

#include <map>
#include <set>

#include "explorer/prove/two_arcs/certificate.hpp"
#include "explorer/prove/two_arcs/field_names.hpp"
#include "explorer/prove/two_arcs/growth.hpp"

namespace ringbound::two_arcs {

// What a step does to the distance of a process or of a message that it sends.
enum class Distance { has_none, begins, grows };

class Counters {
 public:
  Counters(const Algorithm& algorithm, const Growth& growth, std::vector<Term>& terms);

  // Of the steps from now on.
  void set_hops_left(HopsLeft left) { left_ = left; }

  // A test that the terms do not settle is left to `choices`.
  std::optional<abi::Integer> calculate(abi::Calculation asked, Choices& choices);

  // Writes the integers of a step's result in terms of its own distance, or leaves them open.
  void restate(Object& value, Holder holder, Distance distance);

 private:
  class Writer;

  Term term_of(abi::Integer integer) const;
  abi::Integer name_of(const Term& term);
  bool is_never_negative(const Term& term) const;
  Term restated(Term term, const std::string& field, Distance distance);
  bool is_worth_keeping(const Term& term, const std::string& field);

  const Algorithm& algorithm_;
  const Growth& growth_;
  std::vector<Term>& terms_;
  HopsLeft left_ = HopsLeft::none;
  std::map<std::string, std::set<std::int64_t>> constants_;
};

}  // namespace ringbound::two_arcs
