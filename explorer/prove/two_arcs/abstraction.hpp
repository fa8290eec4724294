// Turns the result of a step into a view: its ids become canonical, and in fields that keep
// growing, integers become unknown and collections open. Which fields those are is a guess, and any
// guess is sound.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "explorer/prove/two_arcs/certificate.hpp"
#include "explorer/prove/two_arcs/field_names.hpp"
#include "explorer/prove/two_arcs/growth.hpp"
#include "explorer/prove/two_arcs/id_order.hpp"

namespace ringbound::two_arcs {

class Abstraction {
 public:
  // If it is exact, every integer stays known.
  Abstraction(const Algorithm& algorithm, const Growth& growth, Winner winner, bool is_exact)
      : algorithm_(algorithm), growth_(growth), winner_(winner), is_exact_(is_exact) {}

  // Of a growing collection it keeps A's id, B's and the best. In a process it keeps the own id
  // too, and in a message the first.
  void hide_members(Object& value, Holder holder, RawId own = RawId::unset) const;
  // Tells open collections that they hide neither A's id, nor B's, nor this one.
  void name_strangers(Object& value, RawId stranger) const;

  // In the order of the fields, with repeats. A process's own id and its decision come first,
  // and a message's origin.
  std::vector<RawId> ids_in(const Process& process) const;
  std::vector<RawId> ids_in(const MessageView& message) const;
  std::vector<RawId> ids_in(const Object& body) const;

  // These two return a key. They throw GiveUp if the value is too large.
  std::string abstract(Process& process);
  std::string abstract(MessageView& message);

  MessageView with_ids_renamed(MessageView message, const Renaming& renaming) const;

  // How many fields have their large integers made unknown so far.
  std::size_t growing_fields() const;
  // The fields that have taken many values and cannot be made unknown, most values first.
  std::vector<std::string> plain_counters() const;

 private:
  class Writer;
  struct Field {
    std::set<std::int64_t> values;
    bool is_plain = false;
  };

  const Algorithm& algorithm_;
  const Growth& growth_;
  Winner winner_;
  bool is_exact_;
  std::map<std::string, Field> fields_;
};

}  // namespace ringbound::two_arcs
