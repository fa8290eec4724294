#include "explorer/prove/two_arcs/abstraction.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "explorer/prove/two_arcs/obstacle.hpp"
#include "model/renaming.hpp"

namespace ringbound::two_arcs {
namespace {

// A field with more values than this is taken to grow with the ring.
constexpr std::size_t most_values_of_a_field = 6;
// In such a field the integers from -2 to 2 stay known.
constexpr std::int64_t least_unknown = 3;

constexpr std::size_t most_ids_in_a_field = 3;
constexpr std::size_t most_ids_in_a_process = 5;
constexpr std::size_t most_ids_in_a_message = 4;
constexpr std::size_t most_bytes_in_a_key = 4096;

class IdLister final : public Key {
 public:
  using Key::Key;
  void id(RawId value) override { ids.push_back(value); }

  std::vector<RawId> ids;
};

auto function_of(const Renaming& renaming) {
  return [&renaming](RawId id) { return renamed(id, renaming); };
}

Renaming renaming_within(std::vector<RawId> ids, std::size_t most, std::string_view holder) {
  const std::vector<RawId> others = other_ids(std::move(ids));
  if (others.size() > most) {
    throw GiveUp{fmt::format("{} may collect more than {} ids", holder, most), true};
  }
  return canonical_renaming(others);
}

std::string short_key(const Key& key, std::string_view holder) {
  if (key.bytes().size() > most_bytes_in_a_key) {
    throw GiveUp{fmt::format("{} may grow without end", holder), true};
  }
  return key.bytes();
}

}  // namespace

class Abstraction::Writer final : public Renamer {
 public:
  Writer(Abstraction& owner, const Renaming& renaming, std::vector<std::string> path)
      : Renamer(owner.algorithm_, function_of(renaming)), owner_(owner), path_(std::move(path)) {}

  void begin_record() override {
    path_.emplace_back();
    Key::begin_record();
  }
  void key(std::string_view name) override {
    path_.back() = name;
    ids_in_field_ = 0;
    Key::key(name);
  }
  void end_record() override {
    path_.pop_back();
    Key::end_record();
  }

  void id(RawId value) override {
    if (++ids_in_field_ > most_ids_in_a_field && !path_.empty()) {
      throw GiveUp{fmt::format("`{}` may collect more than {} ids", name(), most_ids_in_a_field),
                   true};
    }
    Renamer::id(value);
  }

  void integer(bool negative, std::uint64_t magnitude) override {
    note(static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude)).is_plain = true;
    Key::integer(negative, magnitude);
  }

  std::optional<std::int64_t> growing_integer(std::int64_t value) override {
    if (owner_.is_exact_ || note(value).values.size() <= most_values_of_a_field ||
        std::abs(value) < least_unknown) {
      Key::integer(value < 0, std::abs(value));
      return std::nullopt;
    }
    return value > 0 ? least_unknown : abi::no_lower_bound;
  }

 private:
  std::string name() const { return fmt::format("{}", fmt::join(path_, ".")); }
  Field& note(std::int64_t value) {
    Field& field = owner_.fields_[name()];
    field.values.insert(value);
    return field;
  }

  Abstraction& owner_;
  std::vector<std::string> path_;
  std::size_t ids_in_field_ = 0;
};

std::vector<RawId> Abstraction::ids_in(const Process& process) const {
  IdLister lister(algorithm_);
  lister.add_process(process);
  return std::move(lister.ids);
}

std::vector<RawId> Abstraction::ids_in(const Object& message) const {
  IdLister lister(algorithm_);
  lister.add_message(message);
  return std::move(lister.ids);
}

std::string Abstraction::abstract(Process& process) {
  const Renaming renaming = renaming_within(ids_in(process), most_ids_in_a_process, "a process");
  process.coins_drawn = 0;
  Writer writer(*this, renaming, {});
  writer.rename(process);
  return short_key(writer, "a process's fields");
}

std::string Abstraction::abstract(Object& message) {
  const Renaming renaming = renaming_within(ids_in(message), most_ids_in_a_message, "a message");
  Writer writer(*this, renaming, {"message"});
  writer.rename(message);
  return short_key(writer, "a message");
}

Object Abstraction::with_ids_renamed(Object message, const Renaming& renaming) const {
  if (!renaming.empty()) {
    Renamer(algorithm_, function_of(renaming)).rename(message);
  }
  return message;
}

std::size_t Abstraction::growing_fields() const {
  return std::ranges::count_if(fields_, [](const auto& entry) {
    return !entry.second.is_plain && entry.second.values.size() > most_values_of_a_field;
  });
}

std::vector<std::string> Abstraction::plain_counters() const {
  std::vector<std::string> names;
  for (const auto& [name, field] : fields_) {
    if (field.is_plain && field.values.size() > most_values_of_a_field) {
      names.push_back(name);
    }
  }
  std::ranges::stable_sort(names, std::greater(),
                           [&](const std::string& name) { return fields_.at(name).values.size(); });
  return names;
}

}  // namespace ringbound::two_arcs
