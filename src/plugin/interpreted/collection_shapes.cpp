#include "plugin/interpreted/collection_shapes.hpp"

#include <fmt/format.h>

#include "plugin/interpreted/value.hpp"
#include "plugin/interpreted/wire.hpp"

namespace ringbound::python {
namespace {

// Whether some part of the value is a second reference to an object.
bool has_aliases(WireReader in) {
  while (!in.rest().empty()) {
    WireReader ahead = in;
    const Form form = ahead.form();
    if (form == Form::same) {
      return true;
    }
    if (form < Form::list) {
      in.skip_value();
    } else {
      ahead.text();
      ahead.number();
      in = ahead;
    }
  }
  return false;
}

// Copies a value, with each collection as the caller has edited it.
class CollectionCopier {
 public:
  CollectionCopier(const Value& value, const CollectionEditor::Edit& edit)
      : in_(value.shape().bytes), old_ids_(value.ids()), edit_(edit) {}

  void copy(const std::string& field) {
    WireReader ahead = in_;
    const Form form = ahead.form();
    if (form < Form::list) {
      return copy_unchanged();
    }
    const std::string_view label = ahead.text();
    const std::uint64_t count = ahead.number();
    if (form == Form::pairs && label.starts_with(open_collection_mark) && !label.ends_with("log")) {
      in_ = ahead;
      return copy_open(field, label.substr(open_collection_mark.size()));
    }
    if (form == Form::list && copy_closed(field, label, count, ahead)) {
      return;
    }
    // The sequential style looks into what it keeps under an @, and a set hashes its members.
    if (form > Form::record || is_set(label) ||
        (form != Form::record &&
         (label.starts_with('@') || label.starts_with(open_collection_mark)))) {
      return copy_unchanged();
    }
    shape_.append(in_.rest().data(), ahead.rest().data());
    in_ = ahead;
    copy_parts(field, form, label, count);
  }

  std::optional<Object> result() const {
    if (!has_changed_) {
      return std::nullopt;
    }
    return Value::make(Shape::of(shape_), [&](std::size_t blank) { return ids_[blank]; });
  }

 private:
  static bool is_set(std::string_view label) { return label == "set" || label == "frozenset"; }

  void copy_unchanged() {
    const char* beginning = in_.rest().data();
    for (std::size_t count = in_.skip_value(); count > 0; --count) {
      ids_.push_back(next_id());
    }
    shape_.append(beginning, in_.rest().data());
  }

  void copy_parts(const std::string& field, Form form, std::string_view label,
                  std::uint64_t count) {
    WireReader names(label);
    if (form == Form::record) {
      names.text();
    }
    for (std::uint64_t index = 0; index < count; ++index) {
      if (form == Form::pairs && index % 2 == 0) {
        copy_unchanged();
      } else {
        copy(form == Form::record ? fmt::format("{}.{}", field, names.text())
                                  : fmt::format("{}.{}", field, index));
      }
    }
  }

  // False if it is no collection of ids, or stays closed.
  bool copy_closed(const std::string& field, std::string_view kind, std::uint64_t count,
                   WireReader members) {
    if (kind != "list" && kind != "tuple" && !is_set(kind)) {
      return false;
    }
    std::size_t ids = 0;
    bool is_log = false;
    for (std::uint64_t index = 0; index < count; ++index) {
      is_log = is_log || WireReader(members).form() != Form::id;
      ids += members.skip_value();
    }
    if (is_log && kind != "list") {
      return false;
    }
    Collection collection;
    if (is_log) {
      collection.length_of_log = to_size(count);
    } else if (count > 0) {
      collection.members.assign(old_ids_.begin(), old_ids_.begin() + ids);
      collection.first = is_set(kind) ? RawId::unset : old_ids_.front();
    }
    edit_(field, collection);
    if (collection.best == Winner::any) {
      return false;
    }
    in_ = members;
    old_ids_ = old_ids_.subspan(ids);
    std::string size;
    put_number(size, number(Form::integer));
    put_number(size, 2 * count);
    put_open(kind, size, collection);
    return true;
  }

  void copy_open(const std::string& field, std::string_view kind_and_best) {
    Collection collection;
    collection.best = kind_and_best.ends_with("max") ? Winner::largest : Winner::smallest;
    in_.skip_value();
    const char* beginning = in_.rest().data();
    in_.skip_value();
    const std::string_view size(beginning, in_.rest().data());
    const std::vector<RawId> first = ids_of_next_pair();
    collection.first = first.empty() ? RawId::unset : first.front();
    collection.members = ids_of_next_pair();
    collection.strangers = ids_of_next_pair();
    edit_(field, collection);
    put_open(kind_and_best.substr(0, kind_and_best.find(' ')), size, collection);
  }

  std::vector<RawId> ids_of_next_pair() {
    in_.skip_value();
    std::vector<RawId> ids(in_.skip_value());
    std::ranges::generate(ids, [&] { return next_id(); });
    return ids;
  }

  RawId next_id() { return std::exchange(old_ids_, old_ids_.subspan(1)).front(); }

  void put_open(std::string_view kind, std::string_view size, const Collection& collection) {
    has_changed_ = true;
    const std::string_view best = collection.best == Winner::largest ? "max" : "min";
    put_head(Form::pairs,
             fmt::format("{}{} {}", open_collection_mark, kind,
                         collection.length_of_log > 0 ? "log" : best),
             8);
    put_key("size");
    shape_ += size;
    put_key("first");
    put_id(collection.first);
    put_ids("some", collection.members);
    put_ids("not", collection.strangers);
  }

  void put_head(Form form, std::string_view label, std::size_t count) {
    put_number(shape_, number(form));
    put_text(shape_, label);
    put_number(shape_, count);
  }
  void put_key(std::string_view key) {
    put_number(shape_, number(Form::text));
    put_text(shape_, key);
  }
  void put_id(RawId id) {
    put_number(shape_, number(id == RawId::unset ? Form::none : Form::id));
    if (id != RawId::unset) {
      ids_.push_back(id);
    }
  }
  void put_ids(std::string_view key, const std::vector<RawId>& ids) {
    put_key(key);
    put_head(Form::list, "tuple", ids.size());
    for (const RawId id : ids) {
      put_id(id);
    }
  }

  WireReader in_;
  std::span<const RawId> old_ids_;
  const CollectionEditor::Edit& edit_;
  std::string shape_;
  std::vector<RawId> ids_;
  bool has_changed_ = false;
};

}  // namespace

void edit_collections_in(Object& value, const CollectionEditor::Edit& edit) {
  // Another reference to a collection would still show all its members.
  if (has_aliases(WireReader(Value(value).shape().bytes))) {
    return;
  }
  CollectionCopier copier(Value(value), edit);
  copier.copy("");
  if (std::optional<Object> edited = copier.result()) {
    value = std::move(*edited);
  }
}

}  // namespace ringbound::python
