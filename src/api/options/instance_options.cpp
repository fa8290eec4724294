#include "api/options/instance_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "api/options/graph_option.hpp"
#include "api/options/parse.hpp"
#include "support/error.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

std::vector<RawId> parse_id_set(std::string_view text) {
  const std::size_t dots = text.find("..");
  std::vector<RawId> ids = dots == std::string_view::npos ? parse_ids(text) : std::vector<RawId>();
  if (dots != std::string_view::npos) {
    const std::uint64_t first = parse_integer(text.substr(0, dots), 0, largest_id);
    const std::uint64_t last =
        parse_integer(text.substr(dots + 2), first, std::min(largest_id, first + largest_ring - 1));
    for (std::uint64_t id = first; id <= last; ++id) {
      ids.push_back(RawId{id});
    }
  }
  require_distinct(ids);
  std::ranges::sort(ids);
  return ids;
}

std::vector<std::int64_t> parse_inputs(std::string_view list) {
  std::vector<std::int64_t> inputs;
  std::ranges::transform(split_list(list), std::back_inserter(inputs), parse_signed);
  refuse_if(inputs.empty(), "give one integer for each process, as in 0,1,1");
  return inputs;
}

void check_graph_options(const Instances& instances) {
  for (const auto& [flag, is_given] : {std::pair{"--ports", instances.ports.has_value()},
                                       {"--weights", !instances.weights.empty()},
                                       {"--root", instances.root_choice.has_value()}}) {
    refuse_if(is_given && !instances.graphs,
              fmt::format("{} needs --graph; for a ring, that is --graph ring", flag));
  }
  refuse_if(instances.graphs && instances.unoriented,
            "--unoriented is about a ring's sides; with --graph, use --ports any");
  refuse_if(instances.root_choice && !instances.inputs.empty(),
            "--root gives the inputs, so it does not go with --inputs");
}

// 0 if neither the options nor the graphs settle it.
std::size_t size_on(const GraphSource& graphs, std::size_t asked) {
  if (asked == 0) {
    return graphs.sizes.size() == 1 ? graphs.sizes.front() : 0;
  }
  refuse_if(!graphs.sizes.empty() && !std::ranges::binary_search(graphs.sizes, asked),
            fmt::format("the other options are for {} processes, but --graph has {}", asked,
                        fmt::join(graphs.sizes, " or ")));
  return asked;
}

}  // namespace

void declare_ring(Options& options, Instances& instances, std::size_t largest_size,
                  RepeatedIds repeats) {
  options.integer("-n", instances.size, 1, largest_size, "The number of processes");
  declare_ids(options, instances, repeats);
}

void declare_ids(Options& options, Instances& instances, RepeatedIds repeats) {
  constexpr std::size_t bytes_for_an_id = 32;
  const auto parse = [&instances, repeats](const std::string& value) {
    const std::string text = without_comments(
        value.starts_with('@') ? read_file(value.substr(1), bytes_for_an_id * largest_ring)
                               : value);
    std::vector<RawId> ids = parse_ids(text);
    refuse_if(may_begin_with_count(text, ids) && instances.size != ids.size(),
              fmt::format("the first line, {0}, is ambiguous: it could be an id, or the count of "
                          "the ids that follow. If it is a count, remove it; if it is an id, "
                          "add -n {1}",
                          ids.size() - 1, ids.size()));
    if (repeats == RepeatedIds::refused) {
      require_distinct(ids);
    }
    return ids;
  };
  options.parsed("--ids", "LIST", instances.ids, parse,
                 "The ids of one ring, such as 3,7,1, or @FILE", Options::Shape::list);
}

void declare_id_set(Options& options, Instances& instances) {
  options.parsed("--id-set", "A..B|LIST", instances.id_set, parse_id_set,
                 "Arrange exactly these ids, in place of -n", Options::Shape::list);
}

void declare_inputs(Options& options, Instances& instances) {
  options.parsed("--inputs", "LIST", instances.inputs, parse_inputs,
                 "Each process's input, by position", Options::Shape::list);
}

void declare_ranks(Options& options, Instances& instances) {
  options.toggle("--ranks", instances.has_ranks, "The ids are 0 to n - 1, in order of position");
}

void declare_initiators(Options& options, Instances& instances) {
  const auto choose = [&instances](const std::string& list) {
    instances.has_any_initiators = list == "any";
    instances.initiators.clear();
    if (instances.has_any_initiators) {
      return;
    }
    for (const auto& item : split_list(list)) {
      instances.initiators.push_back(position_at(parse_integer(item, 0, largest_ring - 1)));
    }
    refuse_if(instances.initiators.empty(), "give `any`, or positions such as 0,2");
    std::ranges::sort(instances.initiators);
    refuse_if(std::ranges::adjacent_find(instances.initiators) != instances.initiators.end(),
              "a position is named twice");
  };
  options.option("--initiators", "any|LIST", choose,
                 "Only the processes at these positions start by themselves, or any set of them",
                 Options::Shape::list);
}

void declare_shape(Options& options, Instances& instances) {
  options.parsed(
      "--graph", "GRAPH", instances.graphs,
      [](const std::string& text) { return std::make_shared<GraphSource>(parse_graph(text)); },
      "In place of a ring: path, ring, star, complete, hypercube, connected or trees, with -n; "
      "grid:2x3, torus:3x3; edges such as 0-1,0-2; or a file",
      Options::Shape::list);
}

void declare_graph(Options& options, Instances& instances) {
  declare_shape(options, instances);
  options.choice<Openness>("--ports", instances.ports,
                           {{"listed", Openness::fixed}, {"any", Openness::any}},
                           "Whether port k leads to the k-th neighbour (default: any for a search, "
                           "and listed for one execution)");
  const auto parse_weights = [](std::string_view list) {
    refuse_if(split_list(list).empty(), "give one integer for each edge, as in 3,1,2");
    return parse_inputs(list);
  };
  options.parsed("--weights", "LIST", instances.weights, parse_weights,
                 "The weights of the edges, in lexicographic order", Options::Shape::list);
  const auto choose_root = [&instances](const std::string& text) {
    instances.root_choice = text == "any" ? Openness::any : Openness::fixed;
    instances.root = position_at(text == "any" ? 0 : parse_integer(text, 0, largest_ring - 1));
  };
  options.option("--root", "any|POSITION", choose_root,
                 "The process whose input is 1, where the rest have 0 (default: any for a search, "
                 "and 0 for one execution)");
}

void declare_channels(Options& options, Channels& channels) {
  options.choice<Channels>("--channels", channels,
                           "Whether messages may overtake each other (default: fifo)");
}

void declare_seed(Options& options, std::optional<std::uint64_t>& seed) {
  options.integer("--seed", seed, 0, unlimited, "The seed of all random choices (default: 1)");
}

void declare_depth(Options& options, std::uint64_t& depth) {
  options.integer("--depth", depth, 1, largest_id, "Stop each execution after this many events");
}

void declare_budget(Options& options, std::optional<std::uint64_t>& budget) {
  options.integer("--budget", budget, 1, unlimited, "Give up after this many steps");
}

Instances with_size(Instances instances) {
  const std::size_t given = instances.size;
  const std::size_t listed = std::max(instances.ids.size(), instances.id_set.size());
  const bool differ = given != 0 && listed != 0 && given != listed;
  refuse_if(!instances.id_set.empty() && (differ || !instances.ids.empty()),
            "--id-set takes the place of -n and of --ids");
  refuse_if(differ, fmt::format("-n is {}, but --ids has {} ids", given, listed));
  refuse_if(instances.has_ranks && listed != 0, "--ranks takes the place of --ids and --id-set");
  check_graph_options(instances);
  std::size_t size = given + listed == 0 ? instances.inputs.size() : std::max(given, listed);
  if (instances.graphs) {
    size = size_on(*instances.graphs, size);
    refuse_if(size == 0, "give the size of the graph with -n");
  }
  refuse_if(size == 0, "give a size with -n, or a ring with --ids");
  instances.resize(size);
  return instances;
}

Instances with_size_within(Instances instances, Limits& limits) {
  constexpr std::size_t slow_to_stop = 500'000;
  instances = with_size(std::move(instances));
  limits.may_be_abandoned = instances.size >= slow_to_stop;
  limits.reserve(instances.size * sizeof(Process));
  return instances;
}

void check_seed_drew_coins(std::optional<std::uint64_t> seed, Verdict verdict, Features observed) {
  refuse_if(seed && verdict == Verdict::holds && !observed.has(Feature::coin),
            "--seed changes nothing here, since neither the ring nor the schedule is random, and "
            "the algorithm drew no coin");
}

std::string hint_at_ranks(const Instances& instances, Features observed) {
  return instances.ids.empty() && instances.id_set.empty() && observed.has(Feature::value)
             ? "if the algorithm takes the ids to be 0 to n - 1 in order of position, give --ranks"
             : "";
}

Schedule chosen_schedule(const Setup& setup, std::optional<Schedule> asked, bool needs_random) {
  refuse_if(asked == Schedule::oldest && !setup.faults.empty(),
            "--faults needs --schedule random, since no other schedule causes a fault");
  const Schedule asynchronous =
      needs_random || !setup.faults.empty() ? Schedule::random : Schedule::oldest;
  return asked.value_or(setup.is_synchronous() ? Schedule::rounds : asynchronous);
}

void DrawnRing::declare(Options& options, std::size_t largest_size) {
  declare_ring(options, instances, largest_size);
  options.choice<IdOrder>("--order", order, "How -n arranges the ids 1 to n (default: random)");
  declare_graph(options, instances);
  declare_id_set(options, instances);
  declare_ranks(options, instances);
  declare_inputs(options, instances);
  declare_initiators(options, instances);
  options.toggle("--unoriented", instances.unoriented,
                 "Swap left and right at some processes, chosen by --seed");
  declare_channels(options, instances.channels);
}

Ring DrawnRing::draw(const Setup& setup, std::uint64_t seed) const {
  refuse_if(order && !instances.ids.empty(),
            "--order arranges the ids of -n; it does not go with --ids or --ranks");
  return instances.draw(setup, seed, order);
}

}  // namespace ringbound
