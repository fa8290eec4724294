// Facts 1 and 2, which are about a stage's table alone. No handler is run.
#pragma once

#include <span>

#include "explorer/prove/shrinking_ring/certificate.hpp"

namespace ringbound::shrinking_ring::checker {

class Table {
 public:
  Table(const Certificate& certificate, const Stage& stage, const Handlers& handlers);

  // The rows fit together on every ring, no two neighbours survive, and somebody does.
  void check_facts() const;
  // Whether the largest id, or the smallest, is still held after the phase.
  bool keeps(Winner extreme) const { return survives_with(extreme, stage_.taken_over); }

  // The row, with other ids in the same order.
  Row row_for(std::span<const RawId> window) const;
  // What a process that holds this id sends to begin the phase.
  Streams opening(RawId held) const;
  std::vector<Row> rows() const;

 private:
  bool survives_with(Winner extreme, std::size_t place) const;

  const Certificate& certificate_;
  const Stage& stage_;
  const Handlers& handlers_;
};

Streams as_streams(const Exchange& exchange);

}  // namespace ringbound::shrinking_ring::checker
