// Other bytes and other text for the ids of a step, while it is run again. Comparisons and value()
// still get their old answers, so a step that then does something else has looked inside an id.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/key.hpp"

namespace ringbound::native {

class Disguise {
 public:
  enum class Bytes : std::uint8_t {
    same,
    inverted,  // Every bit differs, and every order of bytes is reversed.
    scrambled,
  };

  // With `text`, each id is written as that number; without it, as its disguised bytes say.
  explicit Disguise(Bytes bytes = Bytes::same, std::optional<std::uint64_t> text = {})
      : bytes_(bytes), text_(text) {}
  // The vectors and strings also get a larger capacity, which a copy of them does not have.
  Disguise with_spare_room() const;
  std::size_t spare_room() const { return spare_room_; }

  RawId hide(RawId id) const;
  RawId reveal(RawId id) const;
  // Gives the number to write for an id that has been hidden.
  RawId text_of(RawId id) const;
  bool changes_fields() const { return bytes_ != Bytes::same || spare_room_ != 0; }

  void hide_in_state(const Algorithm& algorithm, Object& state) const;
  void hide_in_message(const Algorithm& algorithm, Object& message) const;

 private:
  Bytes bytes_;
  std::optional<std::uint64_t> text_;
  std::size_t spare_room_ = 0;
};

// The key of the values as they would be with no disguise.
class RevealingKey final : public Key {
 public:
  RevealingKey(const Algorithm& algorithm, Disguise disguise)
      : Key(algorithm), disguise_(disguise) {}

  void id(RawId value) override { Key::id(disguise_.reveal(value)); }

 private:
  Disguise disguise_;
};

}  // namespace ringbound::native
