// A Python process's state or message as the engines hold it: a shape, and the ids that fill it.
#pragma once

#include <absl/container/inlined_vector.h>

#include <array>
#include <memory>
#include <span>
#include <string>

#include "model/ring.hpp"

namespace ringbound::python {

// A value with a blank for each id: see Form.
struct Shape {
  // Throws a std::exception if the bytes are not one whole value.
  static std::shared_ptr<const Shape> of(std::string_view bytes);

  std::string bytes;
  std::size_t ids = 0;
  // The first many short shapes are kept for good, and numbered from 1. A value of such a shape is
  // copied and looked up as quickly as a struct.
  std::uint32_t number = 0;
  std::uint64_t bits_besides_ids = 0;  // If it has a number.
};

class Value {
 public:
  explicit Value(const abi::Object& object) : object_(object) {}

  // `id` gives the id for each blank.
  template <class IdAt>
  static abi::Object make(const std::shared_ptr<const Shape>& shape, IdAt id) {
    const auto filled = [&](auto stored) {
      for (std::size_t blank = 0; blank < shape->ids; ++blank) {
        stored.ids[blank] = id(blank);
      }
      return abi::Object::of(std::move(stored));
    };
    return shape->number != 0 && shape->ids <= Small().ids.size()
               ? filled(Small{shape.get(), {}})
               : filled(Large{shape, decltype(Large::ids)(shape->ids)});
  }

  const Shape& shape() const { return is_small() ? *small().shape : *large().shape; }
  std::span<const RawId> ids() const {
    return {is_small() ? small().ids.data() : large().ids.data(), shape().ids};
  }

  void write(abi::FieldWriter& writer) const;

 private:
  struct Small {
    const Shape* shape;
    std::array<RawId, 2> ids;
  };
  struct Large {
    std::shared_ptr<const Shape> shape;
    absl::InlinedVector<RawId, 6> ids;
  };

  static_assert(sizeof(Small) <= 24 && alignof(Small) <= alignof(abi::Object),
                "An Object must keep it in place");

  // An Object that is made of a Large has only zeros where a Small would be.
  bool is_small() const { return small().shape != nullptr; }
  const Small& small() const { return object_.as<Small>(); }
  const Large& large() const { return object_.as<Large>(); }

  const abi::Object& object_;
};

}  // namespace ringbound::python
