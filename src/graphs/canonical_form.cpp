// The places are filled one by one. The rows so far sort the remaining nodes into cells, in a fixed
// order, and any order inside a cell keeps those rows. So the next node comes from the first cell,
// and its row is greatest with its neighbours first in every cell. Only ties are kept.
#include "graphs/canonical_form.hpp"

#include <bit>
#include <vector>

namespace ringbound {
namespace {

struct PartialNumbering {
  std::array<std::uint8_t, 16> nodes = {};   // By place, for the places that are filled.
  std::array<std::uint16_t, 17> cells = {};  // An empty one ends them.
};

// Swapping two twins changes nothing, so only the first of them is tried.
bool has_earlier_twin(const AdjacencyRows& rows, std::uint16_t cell, std::size_t node) {
  for (std::size_t other = 0; other < node; ++other) {
    const unsigned both = bit_of_node(node) | bit_of_node(other);
    if ((cell & bit_of_node(other)) != 0 && (rows[node] | both) == (rows[other] | both)) {
      return true;
    }
  }
  return false;
}

struct FilledPlace {
  PartialNumbering numbering;
  std::uint16_t row = 0;
};

FilledPlace fill_place(const AdjacencyRows& rows, const PartialNumbering& before, std::size_t place,
                       std::size_t node) {
  FilledPlace filled{{before.nodes}};
  filled.numbering.nodes[place] = static_cast<std::uint8_t>(node);
  for (std::size_t earlier = 0; earlier < place; ++earlier) {
    if ((rows[node] & bit_of_node(before.nodes[earlier])) != 0) {
      filled.row |= bit_of_node(earlier);
    }
  }
  std::size_t next_place = place + 1;
  std::size_t cells = 0;
  for (std::size_t cell = 0; before.cells[cell] != 0; ++cell) {
    const auto members = static_cast<std::uint16_t>(before.cells[cell] & ~bit_of_node(node));
    const auto near = static_cast<std::uint16_t>(members & rows[node]);
    for (int rank = 0; rank < std::popcount(near); ++rank) {
      filled.row |= bit_of_node(next_place + rank);
    }
    next_place += std::popcount(members);
    for (const std::uint16_t part : {near, static_cast<std::uint16_t>(members ^ near)}) {
      if (part != 0) {
        filled.numbering.cells[cells++] = part;
      }
    }
  }
  return filled;
}

}  // namespace

AdjacencyRows canonical_form(const AdjacencyRows& rows, std::size_t size) {
  AdjacencyRows best{};
  std::vector<PartialNumbering> ties{{.cells = {static_cast<std::uint16_t>(~(0xffffU >> size))}}};
  std::vector<PartialNumbering> next;
  for (std::size_t place = 0; place < size; ++place) {
    for (const PartialNumbering& tie : ties) {
      for (std::size_t node = 0; node < size; ++node) {
        if ((tie.cells[0] & bit_of_node(node)) == 0 || has_earlier_twin(rows, tie.cells[0], node)) {
          continue;
        }
        const FilledPlace filled = fill_place(rows, tie, place, node);
        if (filled.row > best[place]) {
          best[place] = filled.row;
          next.clear();
        }
        if (filled.row == best[place]) {
          next.push_back(filled.numbering);
        }
      }
    }
    ties.swap(next);
    next.clear();
  }
  return best;
}

}  // namespace ringbound
