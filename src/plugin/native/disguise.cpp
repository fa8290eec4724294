#include "plugin/native/disguise.hpp"

namespace ringbound::native {
namespace {

// A hidden id is never a number, so that each comparison is put to the host. The 53 bits of its
// number are changed, and the bit above them says whether it was a symbol.
constexpr std::uint64_t was_symbol_bit = std::uint64_t{1} << 53;
constexpr std::uint64_t number_bits = was_symbol_bit - 1;
constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
constexpr std::uint64_t inverse_multiplier = 0xf1de83e19937733d;
static_assert(multiplier * inverse_multiplier == 1);

// It is its own inverse.
std::uint64_t folded(std::uint64_t bits) {
  return bits ^ (bits >> 27);
}

class HidingWriter final : public Key {
 public:
  HidingWriter(const Algorithm& algorithm, Disguise disguise)
      : Key(algorithm), disguise_(disguise) {
    spare_room = disguise.spare_room();
  }

  // The keys of a set may be changed too, since they compare as before.
  void id(RawId value) override { *const_cast<RawId*>(stored_id_) = disguise_.hide(value); }
  void text(std::string_view /*value*/) override {}
  void key(std::string_view /*name*/) override {}

 private:
  Disguise disguise_;
};

}  // namespace

Disguise Disguise::with_spare_room() const {
  Disguise roomy = *this;
  roomy.spare_room_ = 1024;
  return roomy;
}

RawId Disguise::hide(RawId id) const {
  if (bytes_ == Bytes::same || id == RawId::unset) {
    return id;
  }
  std::uint64_t bits = ~number(id) & number_bits;
  if (bytes_ == Bytes::scrambled) {
    bits = folded(bits * multiplier & number_bits);
  }
  return RawId{abi::symbol_bit | (abi::is_number(id) ? 0 : was_symbol_bit) | bits};
}

RawId Disguise::reveal(RawId id) const {
  if (bytes_ == Bytes::same || id == RawId::unset) {
    return id;
  }
  std::uint64_t bits = number(id) & number_bits;
  if (bytes_ == Bytes::scrambled) {
    bits = folded(bits) * inverse_multiplier;
  }
  return RawId{((number(id) & was_symbol_bit) != 0 ? abi::symbol_bit : 0) | (~bits & number_bits)};
}

RawId Disguise::text_of(RawId id) const {
  if (id == RawId::unset || (!text_ && bytes_ == Bytes::same)) {
    return id;
  }
  return RawId{text_.value_or(number(id) & number_bits)};
}

void Disguise::hide_in_state(const Algorithm& algorithm, Object& state) const {
  if (changes_fields()) {
    HidingWriter writer(algorithm, *this);
    algorithm.write_state(state, writer);
  }
}

void Disguise::hide_in_message(const Algorithm& algorithm, Object& message) const {
  if (changes_fields()) {
    HidingWriter writer(algorithm, *this);
    algorithm.write_message(message, writer);
  }
}

}  // namespace ringbound::native
