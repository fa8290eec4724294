// A step that only compares ids depends only on their order. So a state or a message whose ids are
// replaced by others in the same order acts as before.
#pragma once

#include <functional>
#include <utility>

#include "model/key.hpp"

namespace ringbound {

// Changes each id of what it is given in place, and builds the key of the result. An unset id
// stays. The keys of a set may be changed too, if `change` keeps their order.
class Renamer : public Key {
 public:
  Renamer(const Algorithm& algorithm, std::function<RawId(RawId)> change)
      : Key(algorithm), algorithm_(algorithm), change_(std::move(change)) {}

  void rename(RawId& id) { stored_id(id); }
  void rename(Object& message) { add_message(message); }
  void rename(Process& process) {
    rename(process.id);
    rename(process.decision);
    boolean(process.started);
    boolean(process.has_lost);
    algorithm_.write_state(process.state, *this);
  }

  void id(RawId value) override {
    if (stored_id_ == nullptr) {
      throw Error(ErrorKind::exception, "an id is kept where it cannot be renamed");
    }
    RawId& stored = *const_cast<RawId*>(std::exchange(stored_id_, nullptr));
    stored = value == RawId::unset ? value : change_(value);
    Key::id(stored);
  }

 private:
  const Algorithm& algorithm_;
  std::function<RawId(RawId)> change_;
};

}  // namespace ringbound
