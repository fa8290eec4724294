#include "explorer/prove/two_arcs/abstraction.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explorer/prove/two_arcs/obstacle.hpp"
#include "model/collections.hpp"

namespace ringbound::two_arcs {
namespace {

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

class Abstraction::Writer final : public FieldNames {
 public:
  Writer(Abstraction& owner, Holder holder, const Renaming& renaming)
      : FieldNames(owner.algorithm_, holder, function_of(renaming)), owner_(owner) {}

  void key(std::string_view name) override {
    ids_in_field_ = 0;
    FieldNames::key(name);
  }

  void id(RawId value) override {
    if (++ids_in_field_ > most_ids_in_a_field && is_in_a_field()) {
      throw GiveUp{fmt::format("`{}` may collect more than {} ids", name(), most_ids_in_a_field),
                   true};
    }
    Renamer::id(value);
  }

  void integer(bool negative, std::uint64_t magnitude) override {
    if (!owner_.is_exact_) {
      note(static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude)).is_plain = true;
    }
    Key::integer(negative, magnitude);
  }

  std::optional<std::int64_t> growing_integer(std::int64_t value) override {
    if (owner_.is_exact_ || !grows(value) || std::abs(value) < least_unknown) {
      Key::integer(value < 0, std::abs(value));
      return std::nullopt;
    }
    return value > 0 ? least_unknown : abi::no_lower_bound;
  }

 private:
  bool grows(std::int64_t value) {
    return owner_.growth_.slopes.contains(name_of_next_integer()) ||
           note(value).values.size() > most_values_of_a_field;
  }
  Field& note(std::int64_t value) {
    Field& field = owner_.fields_[name()];
    field.values.insert(value);
    return field;
  }

  Abstraction& owner_;
  std::size_t ids_in_field_ = 0;
};

void Abstraction::hide_members(Object& value, Holder holder, RawId own) const {
  if (growth_.collections.empty()) {
    return;
  }
  edit_collections(algorithm_, value, [&](const std::string& field, Collection& collection) {
    if (collection.best == Winner::any &&
        !growth_.collections.contains(collection_name(holder, field))) {
      return;
    }
    std::vector<RawId> sorted = std::exchange(collection.members, {});
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    for (const RawId id : sorted) {
      if (id == low_id || id == high_id || id == own ||
          id == (winner_ == Winner::largest ? sorted.back() : sorted.front())) {
        collection.members.push_back(id);
      }
    }
    collection.best = winner_;
    collection.first = holder == Holder::message ? collection.first : RawId::unset;
  });
}

void Abstraction::name_strangers(Object& value, RawId stranger) const {
  if (!growth_.collections.empty()) {
    edit_collections(algorithm_, value, [&](const std::string& /*field*/, Collection& collection) {
      collection.strangers = {low_id, high_id};
      if (stranger != RawId::unset) {
        collection.strangers.push_back(stranger);
      }
    });
  }
}

std::vector<RawId> Abstraction::ids_in(const Process& process) const {
  IdLister lister(algorithm_);
  lister.add_process(process);
  return std::move(lister.ids);
}

std::vector<RawId> Abstraction::ids_in(const MessageView& message) const {
  std::vector<RawId> ids = ids_in(message.body);
  ids.insert(ids.begin(), message.origin);
  return ids;
}

std::vector<RawId> Abstraction::ids_in(const Object& body) const {
  IdLister lister(algorithm_);
  lister.add_message(body);
  return std::move(lister.ids);
}

std::string Abstraction::abstract(Process& process) {
  const Renaming renaming = renaming_within(ids_in(process), most_ids_in_a_process, "a process");
  process.coins_drawn = 0;
  Writer writer(*this, Holder::process, renaming);
  writer.rename(process);
  return short_key(writer, "a process's fields");
}

std::string Abstraction::abstract(MessageView& message) {
  const Renaming renaming = renaming_within(ids_in(message), most_ids_in_a_message, "a message");
  Writer writer(*this, Holder::message, renaming);
  writer.rename(message.origin);
  writer.rename(message.body);
  return short_key(writer, "a message");
}

MessageView Abstraction::with_ids_renamed(MessageView message, const Renaming& renaming) const {
  if (!renaming.empty()) {
    Renamer(algorithm_, function_of(renaming)).rename(message.body);
    message.origin = renamed(message.origin, renaming);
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
