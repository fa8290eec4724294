// What the pictures of a ring and of a graph share: processes, and text that covers no other.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drawing/message_colours.hpp"

namespace ringbound {

class NetworkParts {
 public:
  // Text goes beside the foot, in the direction of a unit vector.
  struct Spot {
    Point foot;
    Point away;
  };

  NetworkParts(const Trace& trace, const Snapshot& snapshot);

  // Those that hold messages, each with the oldest first.
  std::map<Channel, std::vector<const Flight*>> channels() const;

  void draw_process(Position position, Point centre);
  std::vector<Label> process_lines(Position position) const;
  std::vector<Label> channel_lines(const std::vector<const Flight*>& flights) const;

  // At the first spot that is free, or else as little further off as it can.
  void write(std::vector<Label> lines, const std::vector<Spot>& spots);
  // Keeps later text off the label, unless it is left out for covering earlier text.
  bool write_if_free(const Label& label);

  // Adds the title and the notes, with more sentences for the key.
  Drawing finish(const std::string& key);

  Drawing drawing;
  const MessageColours colours;
  const bool is_detailed;  // Whether states and messages have room.
  const double radius;     // Of a process.

 private:
  bool is_taken(const Box& box) const;

  const Trace& trace_;
  const Snapshot& snapshot_;
  std::vector<Box> taken_;
};

}  // namespace ringbound
