#include "cli/flags/ring_flags.hpp"

#include <fmt/format.h>

#include "cli/flags/parse.hpp"
#include "model/stepper.hpp"
#include "support/error.hpp"
#include "support/input_file.hpp"

namespace ringbound {

void RingFlags::declare(Flags& flags, std::size_t largest_size, RepeatedIds repeats) {
  flags.integer("-n", given_size, 1, largest_size, "The number of processes");
  declare_ids(flags, ids, repeats, [this](std::size_t size) { return given_size == size; });
}

std::size_t RingFlags::size() const {
  if (!id_set.empty()) {
    if (!ids.empty() || given_size.value_or(id_set.size()) != id_set.size()) {
      throw Error(ErrorKind::usage, "--id-set takes the place of -n and of --ids");
    }
    return id_set.size();
  }
  if (ids.empty() && !given_size && !inputs.empty()) {
    return inputs.size();
  }
  if (ids.empty() && !given_size) {
    throw Error(ErrorKind::usage, "give a size with -n, or a ring with --ids");
  }
  if (!ids.empty() && given_size.value_or(ids.size()) != ids.size()) {
    throw Error(ErrorKind::usage,
                fmt::format("-n is {}, but --ids has {} ids", *given_size, ids.size()));
  }
  return given_size.value_or(ids.size());
}

std::size_t RingFlags::size_within(Limits& limits) const {
  constexpr std::size_t slow_to_stop = 500'000;
  limits.may_be_abandoned = size() >= slow_to_stop;
  limits.reserve(size() * sizeof(Process));
  return size();
}

void declare_ids(Flags& flags, std::vector<RawId>& ids, RepeatedIds repeats,
                 const std::function<bool(std::size_t)>& is_given_size) {
  constexpr std::size_t bytes_for_an_id = 32;
  const auto read = [&ids, repeats, is_given_size](const std::string& value) {
    const std::string text =
        value.starts_with('@') ? read_file(value.substr(1), bytes_for_an_id * largest_ring) : value;
    ids = parse_ids(text);
    if (may_begin_with_count(text, ids) && !is_given_size(ids.size())) {
      throw Error(
          ErrorKind::usage,
          fmt::format("the first line, {0}, is ambiguous: it could be an id, or the count of "
                      "the ids that follow. If it is a count, remove it; if it is an id, "
                      "add -n {1}",
                      ids.size() - 1, ids.size()));
    }
    if (repeats == RepeatedIds::refused) {
      require_distinct(ids);
    }
  };
  flags.input_option("--ids", "LIST", read, "The ids of one ring, such as 3,7,1, or @FILE");
}

void declare_channels(Flags& flags, Channels& channels) {
  flags.choice<Channels>("--channels", channels,

                         "Whether messages may overtake each other (default: fifo)");
}

void declare_seed(Flags& flags, std::uint64_t& seed) {
  flags.integer("--seed", seed, 0, unlimited, "The seed of all random choices (default: 1)");
}

void declare_depth(Flags& flags, std::uint64_t& depth) {
  flags.integer("--depth", depth, 1, largest_id, "Stop each execution after this many events");
}

void declare_budget(Flags& flags, std::optional<std::uint64_t>& budget) {
  flags.integer("--budget", budget, 1, unlimited, "Give up after this many steps");
}

}  // namespace ringbound
