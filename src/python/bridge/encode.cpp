#include <algorithm>
#include <unordered_map>
#include <vector>

#include "python/bridge/ids.hpp"
#include "python/bridge/values.hpp"

namespace ringbound::python::bridge {
namespace {

constexpr int deepest = 64;

PyObject* from_values(const char* name) {
  return imported("ringbound._values", name);
}

// Nothing can be imported while an exception is set, so encode() finds it first.
PyObject* unstorable = nullptr;

// As `classify` numbers them.
enum class Sort { other, unknown, member, record, record_with_slots, term };

struct Class {
  Reference type;  // So that no other gets its address.
  Sort sort = Sort::other;
  bool is_immutable = false;
  std::string label;  // Of a record. Empty while its class cannot be stored.
};

const Class& class_of(PyObject* value) {
  static PyObject* const classify = from_values("classify");
  static auto& classes = *new std::unordered_map<PyObject*, Class>;
  auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(value));
  Class& known = classes[type];
  if (known.type.get() == nullptr || (known.sort >= Sort::record && known.label.empty())) {
    const Reference told = call(classify, type);
    known = {Reference::to(type), static_cast<Sort>(PyLong_AsLong(told.item(0))),
             told.item(1) == Py_True, std::string(utf8(told.item(2)))};
  }
  return known;
}

// Python has one object for each of these.
bool is_small_integer(PyObject* value) {
  int overflow = 0;
  const long integer = PyLong_AsLongAndOverflow(value, &overflow);
  return overflow == 0 && integer >= -5 && integer <= 256;
}

std::string word_of(PyObject* value) {
  static PyObject* const spell = from_values("spell");
  const Reference told = call(spell, value);
  std::string word;
  put_number(word, number(Form::word));
  put_text(word, utf8(told.item(0)));
  put_text(word, utf8(told.item(1)));
  put_number(word, PyLong_AsUnsignedLongLongMask(told.item(2)));
  return word;
}

const std::string& word_of_member(PyObject* member) {
  static auto& words = *new std::unordered_map<PyObject*, std::string>;
  if (!words.contains(member)) {
    std::string word = word_of(member);
    words.emplace(Reference::to(member).release(), std::move(word));
  }
  return words.at(member);
}

class Encoder {
 public:
  explicit Encoder(PyObject* process) : process_(process) { shape_.reserve(128); }

  std::string pattern() const {
    std::string bytes;
    bytes.reserve(shape_.size() + handles_.size() + 4);
    put_text(bytes, shape_);
    return std::move(bytes += handles_);
  }
  // The outermost attribute that the encoder was in when it failed, after a dot.
  std::string field() const { return field_.empty() ? "" : "." + field_; }

  void add(PyObject* value, int depth) {
    if (StepIds::is_id(value)) {
      put(Form::id);
      put_number(handles_, StepIds::handle_of(value));
    } else if (value == process_ && depth > 0) {
      begin(Form::same, own_process, 1);
      put(Form::text);
      put_text(shape_, own_process);
    } else if (!has_identity(value)) {
      add_parts(value, depth);
    } else if (PyObject* const names = constant_names(value)) {
      add_constant(value, Reference::to(names), depth);
    } else if (const auto earlier = objects_.find(value); earlier != objects_.end()) {
      begin(Form::same, std::to_string(earlier->second.number), 1);
      add_parts(value, depth);
    } else {
      add_parts(value, depth);
      objects_.emplace(value, Seen{Reference::to(value), objects_.size()});
    }
  }

 private:
  struct Seen {
    Reference object;
    std::size_t number;
  };
  struct Field {
    std::string_view name;
    Reference key;
    Reference value;
    std::size_t place;
  };

  void put(Form form) { shape_.push_back(static_cast<char>(form)); }

  void begin(Form form, std::string_view label, std::size_t parts) {
    put(form);
    put_text(shape_, label);
    put_number(shape_, parts);
  }

  // Its key and its name, or null if it is to be stored as any other value is.
  PyObject* constant_names(PyObject* value) const {
    static PyObject* const all = from_values("constant_names");
    static PyObject* const is_copied = from_values("is_copied_into_messages");
    PyObject* const names = PyDict_GetItem(all, Reference(PyLong_FromVoidPtr(value)).get());
    return names != nullptr && process_ == nullptr && call(is_copied, value).get() == Py_True
               ? nullptr
               : names;
  }

  // The part is only for showing: its value where that says something, and else its name.
  void add_constant(PyObject* value, const Reference& names, int depth) {
    begin(Form::constant, utf8(names.item(0)), 1);
    Encoder shown(nullptr);
    try {
      shown.add_parts(value, depth);
      WireReader in(shown.shape_);
      const bool is_bare = in.form() == Form::record && (in.text(), in.number() == 0);
      if (shown.handles_.empty() && !is_bare) {
        shape_ += shown.shape_;
        return;
      }
    } catch (const Raised&) {
      if (PyErr_ExceptionMatches(unstorable) == 0) {
        throw;
      }
      PyErr_Clear();
    }
    add_parts(names.item(1), depth);
  }

  void add_parts(PyObject* value, int depth) {
    if (PyLong_CheckExact(value)) {
      return add_integer(value);
    }
    if (value == Py_None || PyBool_Check(value)) {
      return put(value == Py_None ? Form::none : value == Py_True ? Form::yes : Form::no);
    }
    if (PyUnicode_CheckExact(value)) {
      put(Form::text);
      return put_text(shape_, utf8(value));
    }
    const Class& kind = class_of(value);
    if (kind.sort == Sort::member) {
      shape_ += word_of_member(value);
    } else if (kind.sort == Sort::unknown) {
      static PyObject* const least_of = from_values("least_of");
      const Reference least = call(least_of, value);
      put_unknown(shape_, least.get() == Py_None ? -1 : PyLong_AsLong(least.get()));
    } else if (kind.sort == Sort::term) {
      const Reference name(PyObject_GetAttrString(value, "_name"));
      put_term(shape_, PyLong_AsLong(name.get()));
    } else if (depth == deepest) {
      PyErr_Format(unstorable, "it holds itself, or is nested more than %d deep", deepest);
      throw Raised();
    } else if (!kind.label.empty()) {
      add_record(value, kind, depth + 1);
    } else if (PyList_CheckExact(value)) {
      add_items(Form::list, "list", Reference(PyList_AsTuple(value)), depth + 1);
    } else if (PyTuple_CheckExact(value)) {
      add_items(Form::list, "tuple", Reference::to(value), depth + 1);
    } else {
      static PyObject* const take_apart = from_values("take_apart");
      const Reference told = call(take_apart, value);
      add_items(told.item(0) == Py_True ? Form::pairs : Form::list, utf8(told.item(1)),
                Reference::to(told.item(2)), depth + 1);
    }
  }

  void add_integer(PyObject* value) {
    int overflow = 0;
    const long long integer = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (overflow != 0 || integer == std::numeric_limits<long long>::min()) {
      shape_ += word_of(value);
      return;
    }
    put(Form::integer);
    put_number(shape_, 2 * static_cast<std::uint64_t>(std::abs(integer)) + (integer < 0 ? 1 : 0));
  }

  void add_items(Form form, std::string_view label, const Reference& tuple, int depth) {
    const Py_ssize_t count = PyTuple_Size(tuple.get());
    begin(form, label, count);
    for (Py_ssize_t index = 0; index < count; ++index) {
      add(PyTuple_GetItem(tuple.get(), index), depth);
    }
  }

  static std::vector<Field> fields_by_name(PyObject* value, const Class& kind) {
    static PyObject* const attributes_of = from_values("attributes_of");
    const Reference attributes = kind.sort == Sort::record
                                     ? Reference(PyObject_GenericGetDict(value, nullptr))
                                     : call(attributes_of, value);
    std::vector<Field> fields;
    fields.reserve(PyDict_Size(attributes.get()));
    PyObject* key = nullptr;
    PyObject* part = nullptr;
    for (Py_ssize_t next = 0; PyDict_Next(attributes.get(), &next, &key, &part) != 0;) {
      fields.push_back({utf8(key), Reference::to(key), Reference::to(part), fields.size()});
    }
    std::ranges::sort(fields, {}, &Field::name);
    return fields;
  }

  // Numbers after the type give the attributes' order, if it matters and is not that of the names.
  void add_record(PyObject* value, const Class& kind, int depth) {
    const std::vector<Field> fields = fields_by_name(value, kind);
    std::string type = kind.label;
    if ((value != process_ || observable.order_of_fields) &&
        !std::ranges::is_sorted(fields, {}, &Field::place)) {
      for (const Field& field : fields) {
        (type += ':') += std::to_string(field.place);
      }
    }
    label_.clear();
    put_text(label_, type);
    for (const Field& field : fields) {
      put_text(label_, field.name);
    }
    begin(Form::record, label_, fields.size());
    for (const Field& field : fields) {
      try {
        add(field.value.get(), depth);
      } catch (const Raised&) {
        field_ = field.name;
        throw;
      }
    }
  }

  PyObject* process_;
  std::string shape_;
  std::string handles_;
  std::string label_;
  std::string field_;
  std::unordered_map<PyObject*, Seen> objects_;
};

}  // namespace

bool has_identity(PyObject* value) {
  if (value == Py_None || PyBool_Check(value)) {
    return false;
  }
  if (PyLong_CheckExact(value)) {
    return observable.identity_of_immutables && !is_small_integer(value);
  }
  const Class& kind = class_of(value);
  return kind.sort != Sort::member && kind.sort != Sort::unknown && kind.sort != Sort::term &&
         (observable.identity_of_immutables || !kind.is_immutable);
}

std::string encode(PyObject* value, std::string_view name) {
  unstorable = unstorable != nullptr ? unstorable : from_values("Unstorable");
  Encoder encoder(name == "self" ? value : nullptr);
  try {
    encoder.add(value, 0);
  } catch (const Raised&) {
    if (PyErr_ExceptionMatches(unstorable) != 0) {
      std::array<PyObject*, 3> error{};
      PyErr_Fetch(&error[0], &error[1], &error[2]);
      PyErr_NormalizeException(&error[0], &error[1], &error[2]);
      PyObject_SetAttrString(error[1], "field", string(std::string(name) + encoder.field()).get());
      PyErr_Restore(error[0], error[1], error[2]);
    }
    throw;
  }
  return encoder.pattern();
}

}  // namespace ringbound::python::bridge
