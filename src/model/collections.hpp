// For a proof that keeps only a few members of a set or a list of ids.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/setup.hpp"

namespace ringbound {

struct Collection {
  std::vector<RawId> members;
  // Of a list that has other things than ids. Once it is open, only its length is known.
  std::size_t length_of_log = 0;
  RawId first = RawId::unset;  // Of a list, if it is known. It is a member, or hidden.
  // Unless this is `any`, the collection is *open*: it may have hidden members, which the best of
  // the others beats. Its size is then an integer like any other.
  Winner best = Winner::any;
  std::vector<RawId> strangers = {};  // None of these is hidden. A step forgets them.
};

// An algorithm whose handlers can work with open collections has this base too.
class CollectionEditor {
 public:
  using Edit = std::function<void(const std::string& field, Collection&)>;

  // Of a state or a message. What `edit` leaves closed stays as it is. A collection may be left
  // out.
  virtual void edit_collections(Object& value, const Edit& edit) const = 0;
  virtual bool has_open_collection(const Object& value) const = 0;

 protected:
  ~CollectionEditor() = default;
};

inline bool can_edit_collections(const Algorithm& algorithm) {
  return dynamic_cast<const CollectionEditor*>(&algorithm) != nullptr;
}

inline void edit_collections(const Algorithm& algorithm, Object& value,
                             const CollectionEditor::Edit& edit) {
  if (const auto* editor = dynamic_cast<const CollectionEditor*>(&algorithm)) {
    editor->edit_collections(value, edit);
  }
}

inline bool has_open_collection(const Algorithm& algorithm, const Object& value) {
  const auto* editor = dynamic_cast<const CollectionEditor*>(&algorithm);
  return editor != nullptr && editor->has_open_collection(value);
}

}  // namespace ringbound
