#include "plugin/interpreted/value.hpp"

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <mutex>

#include "plugin/interpreted/wire.hpp"

namespace ringbound::python {
namespace {

class ShapeWriter {
 public:
  ShapeWriter(std::string_view shape, std::span<const RawId> ids, abi::FieldWriter& writer)
      : in_(shape), uncopied_(shape), ids_(ids), writer_(writer) {}

  void write() {
    const char* beginning = in_.rest().data();
    switch (const Form form = in_.form()) {
      case Form::id:
        return write_id();
      case Form::none:
        return writer_.null();
      case Form::no:
      case Form::yes:
        return writer_.boolean(form == Form::yes);
      case Form::integer:
        return write_integer(beginning, {in_.integer()});
      case Form::term:
        return write_integer(beginning, {static_cast<std::int64_t>(in_.number()), true});
      case Form::unknown:
        return write_unknown(static_cast<std::int64_t>(in_.number()) - 1);
      case Form::text:
        return writer_.text(in_.text());
      case Form::word:
        return write_word();
      case Form::record:
        return write_record();
      default:
        return write_container(form);
    }
  }

  // The shape in which the writer has made integers unknown; empty if it has made none so.
  std::string changed_shape() const {
    return changed_.empty() ? changed_ : changed_ + std::string(uncopied_);
  }

 private:
  void write_id() {
    if (ids_.empty()) {
      throw std::out_of_range("more blanks than ids");
    }
    writer_.stored_id(std::exchange(ids_, ids_.subspan(1)).front());
  }

  void write_integer(const char* beginning, abi::Integer stored) {
    const abi::Integer integer = writer_.replaces_integers ? writer_.replacement(stored) : stored;
    if (integer != stored) {
      (integer.is_term ? put_term : put_integer)(changed_.append(uncopied_.data(), beginning),
                                                 integer.value);
      uncopied_ = in_.rest();
    }
    if (integer.is_term) {
      writer_.tag(~std::uint64_t{1});  // No label has these letters.
    }
    if (integer.is_term || writer_.replaces_integers) {
      writer_.integer(integer.value < 0, static_cast<std::uint64_t>(std::abs(integer.value)));
    } else if (const auto least = writer_.growing_integer(integer.value)) {
      put_unknown(changed_.append(uncopied_.data(), beginning), *least);
      uncopied_ = in_.rest();
      write_unknown(*least);
    }
  }

  void write_unknown(std::int64_t least) {
    writer_.unknown_integer(least < 0 ? abi::no_lower_bound : least);
  }

  void write_word() {
    write_label(in_.text());
    const std::string_view shown = in_.text();
    writer_.spelled(shown, in_.number());
  }

  void write_record() {
    WireReader names(in_.text());
    write_label(names.text());
    writer_.begin_record();
    for (std::uint64_t count = in_.number(); count > 0; --count) {
      writer_.key(names.text());
      write();
    }
    writer_.end_record();
  }

  void write_container(Form form) {
    write_label(in_.text());
    const std::uint64_t count = in_.number();
    if (is_reference(form)) {
      write();
    } else if (form == Form::list) {
      write_list(count);
    } else if (keys_are_names(in_, count / 2)) {
      write_named(count / 2);
    } else {
      writer_.begin_list();
      for (std::uint64_t pair = 0; pair < count / 2; ++pair) {
        write_list(2);
      }
      writer_.end_list();
    }
  }

  void write_list(std::uint64_t count) {
    writer_.begin_list();
    for (; count > 0; --count) {
      write();
    }
    writer_.end_list();
  }

  void write_named(std::uint64_t pairs) {
    writer_.begin_record();
    for (; pairs > 0; --pairs) {
      std::string_view reference;
      enter_referent(in_, reference);
      writer_.key(in_.text());
      if (!reference.empty()) {
        writer_.tag(~std::uint64_t{0});  // No label has these letters.
        write_label(reference);
      }
      write();
    }
    writer_.end_record();
  }

  // The whole label, eight letters to a tag, since a hash of it could merge two types.
  void write_label(std::string_view label) {
    for (std::size_t first = 0; first <= label.size(); first += sizeof(std::uint64_t)) {
      std::uint64_t letters = 0;
      label.copy(reinterpret_cast<char*>(&letters), sizeof(letters), first);
      writer_.tag(letters);
    }
  }

  static bool is_reference(Form form) { return form == Form::same || form == Form::constant; }

  // Reads the form of the next value or, if that is a reference, its label and what it refers to.
  static Form enter_referent(WireReader& in, std::string_view& label) {
    const Form form = in.form();
    if (!is_reference(form)) {
      return form;
    }
    label = in.text();
    in.number();
    return in.form();
  }

  static bool keys_are_names(WireReader in, std::uint64_t pairs) {
    for (std::string_view label; pairs > 0; --pairs) {
      if (enter_referent(in, label) != Form::text) {
        return false;
      }
      in.text();
      in.skip_value();
    }
    return true;
  }

  WireReader in_;
  std::string changed_;
  std::string_view uncopied_;
  std::span<const RawId> ids_;
  abi::FieldWriter& writer_;
};

Shape measured(std::string_view bytes) {
  WireReader in(bytes);
  const std::size_t ids = in.skip_value();
  if (!in.rest().empty()) {
    throw std::out_of_range("more than one value");
  }
  return {std::string(bytes), ids};
}

std::uint64_t bits_besides_ids(const Shape& shape) {
  abi::BitCounter counter(1);
  ShapeWriter(shape.bytes, std::vector<RawId>(shape.ids), counter).write();
  return counter.total() - shape.ids;
}

// Null if it is not kept yet, and there is no room for it. With `must`, there always is.
const Shape* kept_shape(std::string_view bytes, bool must) {
  constexpr std::size_t longest_kept = 160;
  constexpr std::size_t most_kept = 1 << 19;
  static std::mutex mutex;
  static std::deque<Shape> shapes;
  static absl::flat_hash_map<std::string_view, const Shape*> by_bytes;
  if (bytes.size() > longest_kept && !must) {
    return nullptr;
  }
  const std::scoped_lock lock(mutex);
  if (const auto found = by_bytes.find(bytes); found != by_bytes.end()) {
    return found->second;
  }
  if (shapes.size() >= most_kept && !must) {
    return nullptr;
  }
  Shape& shape = shapes.emplace_back(measured(bytes));
  shape.number = shapes.size();
  shape.bits_besides_ids = bits_besides_ids(shape);
  return by_bytes[shape.bytes] = &shape;
}

}  // namespace

std::shared_ptr<const Shape> Shape::of(std::string_view bytes) {
  if (const Shape* kept = kept_shape(bytes, false)) {
    return {std::shared_ptr<const Shape>(), kept};  // It has no owner, and so no count to keep.
  }
  return std::make_shared<const Shape>(measured(bytes));
}

void Value::write(abi::FieldWriter& writer) const {
  ShapeWriter shape_writer(shape().bytes, ids(), writer);
  shape_writer.write();
  const std::string changed = shape_writer.changed_shape();
  if (changed.empty()) {
    return;
  }
  // In place, since the writer may hold on to where the ids are.
  if (is_small()) {
    const_cast<Small&>(small()).shape = kept_shape(changed, true);
  } else {
    const_cast<Large&>(large()).shape = Shape::of(changed);
  }
}

}  // namespace ringbound::python
