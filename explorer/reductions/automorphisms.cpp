#include "explorer/reductions/automorphisms.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace ringbound {
namespace {

constexpr std::size_t largest_with_automorphisms = 8;

using Permutation = std::vector<unsigned>;

struct Automorphisms {
  std::vector<Permutation> of_processes;
  std::vector<Permutation> of_edges;
};

Automorphisms automorphisms_of(const Graph& graph) {
  std::map<std::pair<unsigned, unsigned>, unsigned> edges;
  for (const auto& [first, second] : graph.edges) {
    edges.emplace(std::minmax({number(first), number(second)}), edges.size());
  }
  Automorphisms all;
  if (graph.size > largest_with_automorphisms || edges.size() < graph.edges.size()) {
    return all;
  }
  Permutation images(graph.size);
  std::iota(images.begin(), images.end(), 0);
  do {
    Permutation edge_images;
    for (const auto& [first, second] : graph.edges) {
      const auto image = edges.find(std::minmax({images[number(first)], images[number(second)]}));
      if (image == edges.end()) {
        break;
      }
      edge_images.push_back(image->second);
    }
    if (edge_images.size() == edges.size()) {
      all.of_processes.push_back(images);
      all.of_edges.push_back(std::move(edge_images));
    }
  } while (std::ranges::next_permutation(images).found);
  return all;
}

// Each point in turn is made the largest of its orbit, and then only the symmetries that keep it
// in its place are left.
SymmetryBreaking break_symmetry(std::vector<Permutation> group) {
  SymmetryBreaking breaking;
  for (unsigned point = 0; !group.empty() && point < group.front().size(); ++point) {
    std::set<unsigned> orbit;
    for (const Permutation& images : group) {
      if (orbit.insert(images[point]).second && images[point] != point) {
        breaking.smaller_first.emplace_back(images[point], point);
      }
    }
    breaking.copies *= orbit.size();
    std::erase_if(group, [&](const Permutation& images) { return images[point] != point; });
  }
  return breaking;
}

}  // namespace

SymmetryBreaking break_symmetry_of_processes(const Graph& graph) {
  return break_symmetry(automorphisms_of(graph).of_processes);
}

SymmetryBreaking break_symmetry_of_edges(const Graph& graph) {
  return break_symmetry(automorphisms_of(graph).of_edges);
}

}  // namespace ringbound
