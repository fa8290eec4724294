// Looks for a real execution that breaks a rule, on a ring of any size.
#pragma once

#include "explorer/prove/proof.hpp"

namespace ringbound {

// Each search does nothing once there is a witness, and may throw Interruption.
class CounterexampleSearch {
 public:
  explicit CounterexampleSearch(const Claim& claim) : claim_(claim) {}

  // Goes on from the last size that held.
  void verify_up_to(std::size_t size, Limits& limits);
  void attack(std::size_t size, Limits& limits);
  // Tries what a failed proof points to.
  void follow_up(const Proof& proof, Limits& limits);
  // A few orders of ids and the adversary, on rings that double in size.
  void try_large_rings(Limits& limits);

  const std::optional<Witness>& witness() const { return witness_; }
  std::size_t checked_up_to() const { return checked_up_to_; }
  Features observed() const { return observed_; }

 private:
  std::uint64_t largest_size() const { return claim_.setup.max_id.value_or(largest_id); }
  Question question_for(std::size_t size) const;
  bool fails_on(const std::vector<RawId>& ids, Limits& limits);
  void try_order(IdOrder order, std::size_t passed, std::size_t size, Limits& limits);
  void keep_if_it_fails(Witness witness);

  const Claim& claim_;
  std::optional<Witness> witness_;
  std::size_t checked_up_to_ = 0;
  bool can_verify_more_ = true;
  Features observed_;
};

}  // namespace ringbound
