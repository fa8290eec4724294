#pragma once

#include <map>
#include <string>
#include <vector>

#include "drawing/drawing.hpp"
#include "trace/selection.hpp"

namespace ringbound {

// A colour for each kind of message in a figure, so that the kind shows where a label has no room.
// If the messages have no kinds, or more than there are colours, the colour gives their direction.
class MessageColours {
 public:
  explicit MessageColours(const std::vector<Flight>& flights);

  Colour of(const Flight& flight) const;
  // Sets it below all that has been drawn.
  void add_key(Drawing& drawing) const;

 private:
  std::map<std::string, Colour> by_kind_;
};

}  // namespace ringbound
