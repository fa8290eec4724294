// A generated task, which the explorer and the reference checker each ask about their own rings.
#pragma once

#include <set>
#include <string>

#include "model/task.hpp"
#include "reference_model.hpp"
#include "support/random.hpp"

namespace ringbound::test {

// Each function reads a few things at fixed positions, the next chosen by the values so far. It
// rejects about one in `rarity` of all that it can read.
class RandomTask final : public Task {
 public:
  struct Recipe {
    std::uint64_t seed = 0;
    std::vector<std::int64_t> inputs = {};
    EnumSet<TaskFunction> functions = {};
    bool reads_ids = false;
    std::uint64_t rarity = unlimited;
    std::vector<std::pair<const char*, const char*>> topics = {};  // In place of the usual ones.
    bool reads_only_decisions = false;
    bool compares_ids = false;
    bool takes_symbols = false;
  };
  struct Shown {
    std::set<std::string> values;  // For each call, all that it has read.
    bool has_ids = false;
  };

  explicit RandomTask(const Recipe& recipe)
      : recipe_(recipe), definition_{"", recipe.inputs, recipe.functions, recipe.takes_symbols} {}

  const Definition& definition() const override { return definition_; }
  const Recipe& recipe() const { return recipe_; }

  reference::Condition for_reference(TaskFunction function) const {
    if (!defines(function)) {
      return nullptr;
    }
    return [this, function](std::size_t size, const reference::Reader& read) {
      const auto id_at = [&](std::size_t at) { return std::stoull(read(at, "id", "").substr(1)); };
      return holds(function, size, read, by_reference, [&](std::size_t first, std::size_t second) {
        return id_at(first) < id_at(second);
      });
    };
  }

  mutable Shown by_reference;
  mutable Shown by_explorer;

 private:
  bool holds(TaskFunction function, std::size_t size, const reference::Reader& read, Shown& shown,
             const std::function<bool(std::size_t, std::size_t)>& less) const {
    static constexpr std::array<std::pair<const char*, const char*>, 15> topics{
        {{"field", "phase"},
         {"field", "phase"},
         {"field", "fuel"},
         {"output", ""},
         {"output", ""},
         {"input", ""},
         {"decision", ""},
         {"started", ""},
         {"incoming_count", ""},
         {"incoming_field", "colour"},
         {"swapped", ""},
         {"crashed", ""},
         {"id", ""},
         {"field", "held"},
         {"incoming_field", "id"}}};
    constexpr std::size_t without_ids = 12;
    constexpr std::size_t decision = 6;
    Random random = Random(recipe_.seed).fork(number(function));
    std::string values = std::to_string(size) + std::string(name_of(function));
    for (std::uint64_t left = 2 + random.below(4); left > 0; --left) {
      const auto [what, name] =
          !recipe_.topics.empty()
              ? recipe_.topics[random.below(recipe_.topics.size())]
              : topics.at(recipe_.reads_only_decisions
                              ? decision
                              : random.below(recipe_.reads_ids ? topics.size() : without_ids));
      values += "/" + read(random.below(size), what, name);
      if (recipe_.compares_ids) {
        const std::size_t first = random.below(size);
        values += less(first, random.below(size)) ? "<" : ">";
      }
      random = random.fork(std::hash<std::string>()(values));
    }
    shown.has_ids = shown.has_ids || values.find('#') != std::string::npos;
    shown.values.insert(values);
    return random.below(recipe_.rarity) != 0;
  }

  std::vector<Call> call(TaskFunction function, Processes& processes,
                         std::span<const Row> rings) const override {
    std::vector<Call> calls;
    for (const Row ring : rings) {
      calls.push_back(call_once(function, processes, ring));
    }
    return calls;
  }

  Call call_once(TaskFunction function, const Processes& processes, Row ring) const {
    CallMemo::Readings readings;
    const auto note = [&](std::size_t position, Topic topic) {
      const CallMemo::Reading reading{static_cast<std::uint32_t>(position), topic};
      if (std::ranges::find(readings, reading) == readings.end()) {
        readings.push_back(reading);
      }
    };
    const auto id_at = [&](std::size_t position) {
      note(position, topic_of(Aspect::id, ""));
      return processes.view(ring[position]).process->id;
    };
    const auto less = [&](std::size_t first, std::size_t second) {
      const std::array ids{id_at(first), id_at(second)};
      if (abi::is_number(ids[0]) || first == second || processes.ranks.empty()) {
        return ids[0] < ids[1];
      }
      const std::array symbols{position_of_symbol(ids[0]), position_of_symbol(ids[1])};
      note(symbols[0] * PartialOrder::most_positions + symbols[1], comparison);
      return processes.ranks[symbols[0]] < processes.ranks[symbols[1]];
    };
    const auto read = [&](std::size_t position, std::string_view what, std::string_view name) {
      const Aspect aspect = enumerator_named<Aspect>(what).value();
      note(position, topic_of(aspect, std::string(name)));
      reference::Printer printer;
      write_aspect(processes.algorithm, processes.channels, processes.view(ring[position]), aspect,
                   printer);
      return name.empty() ? printer.printed
                          : reference::fields_named(printer.printed, name,
                                                    processes.channels == Channels::unordered);
    };
    const bool is_true = holds(function, ring.size(), read, by_explorer, less);
    return {std::make_shared<const CallMemo::Readings>(std::move(readings)), {is_true}};
  }

  Recipe recipe_;
  Definition definition_;
};

inline const RandomTask* task_of(const Setup& setup) {
  return dynamic_cast<const RandomTask*>(setup.task.get());
}

}  // namespace ringbound::test
