#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "python/bridge/ids.hpp"
#include "python/bridge/values.hpp"
#include "support/platform.hpp"

namespace ringbound::python::bridge {
namespace {

struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
};
template <class Value>
using ByText = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

// How to make a record that has a certain label.
struct Recipe {
  explicit Recipe(std::string_view label) {
    static PyObject* const recipe_of = imported("ringbound._values", "recipe_of");
    WireReader in(label);
    const Reference told = call(recipe_of, string(in.text()).get());
    type = Reference::to(told.item(0));
    make = Reference::to(told.item(1));
    while (!in.rest().empty()) {
      PyObject* name = string(in.text()).release();
      PyUnicode_InternInPlace(&name);
      order.push_back(names.size());
      names.emplace_back(name);
    }
    for (Py_ssize_t index = 0; index < PyList_Size(told.item(2)); ++index) {
      order.at(PyLong_AsLong(PyList_GetItem(told.item(2), index))) = index;
    }
  }

  Reference type;
  Reference make;
  std::vector<Reference> names;
  std::vector<std::size_t> order;  // In which the attributes are set.
};

std::shared_ptr<const Recipe> recipe_for(std::string_view label) {
  constexpr std::size_t most_kept = 4096;
  static auto& recipes = *new ByText<std::shared_ptr<const Recipe>>;
  if (const auto found = recipes.find(label); found != recipes.end()) {
    return found->second;
  }
  if (recipes.size() == most_kept) {
    recipes.clear();
  }
  return recipes.emplace(label, std::make_shared<const Recipe>(label)).first->second;
}

class Decoder {
 public:
  explicit Decoder(WireReader& patterns) : in_(patterns.text()), handles_(patterns) {}

  Reference next() {
    const Form form = in_.form();
    if (form == Form::id) {
      return step_ids.objects.at(to_size(handles_.number()));
    }
    if (form == Form::same || form == Form::constant) {
      return referent(form);
    }
    Reference value = make(form);
    if (has_identity(value.get())) {
      objects_.push_back(value);
    }
    return value;
  }

 private:
  Reference make(Form form) {
    switch (form) {
      case Form::none:
        return Reference::to(Py_None);
      case Form::no:
      case Form::yes:
        return boolean(form == Form::yes);
      case Form::integer:
        return Reference(PyLong_FromLongLong(in_.integer()));
      case Form::unknown:
        return unknown();
      case Form::term:
        return term();
      case Form::text:
        return string(in_.text());
      case Form::word:
        return word();
      case Form::record:
        return record();
      default:
        return container(form);
    }
  }

  Reference referent(Form form) {
    static PyObject* const constants = imported("ringbound._values", "constants");
    const std::string_view label = in_.text();
    in_.number();
    for (std::size_t ids = in_.skip_value(); ids > 0; --ids) {
      handles_.number();
    }
    if (form == Form::same && label == own_process) {
      return root_;
    }
    return form == Form::same ? objects_.at(std::stoul(std::string(label)))
                              : Reference(PyObject_GetItem(constants, string(label).get()));
  }

  Reference unknown() {
    static PyObject* const unknown_class = imported("ringbound._unknown", "Unknown");
    return call(unknown_class,
                Reference(PyLong_FromLong(static_cast<long>(in_.number()) - 1)).get());
  }

  Reference term() {
    static PyObject* const term_class = imported("ringbound._term", "Term");
    return call(term_class, Reference(PyLong_FromLong(static_cast<long>(in_.number()))).get());
  }

  Reference word() {
    static PyObject* const spelled = imported("ringbound._values", "spelled");
    static auto& members = *new ByText<Reference>;
    const char* beginning = in_.rest().data();
    const std::string_view label = in_.text();
    const std::string_view text = in_.text();
    const std::string_view both(beginning, in_.rest().data());
    in_.number();
    if (const auto found = members.find(both); found != members.end()) {
      return found->second;
    }
    Reference value = call(spelled, string(label).get(), string(text).get());
    if (!PyLong_CheckExact(value.get())) {
      members.emplace(both, value);
    }
    return value;
  }

  Reference record() {
    const std::shared_ptr<const Recipe> recipe = recipe_for(in_.text());
    Reference record = call(recipe->make.get(), recipe->type.get());
    if (root_.get() == nullptr) {
      root_ = record;
    }
    const Reference fields = parts(PyTuple_New, PyTuple_SetItem);
    for (const std::size_t index : recipe->order) {
      if (PyObject_GenericSetAttr(record.get(), recipe->names[index].get(), fields.item(index)) !=
          0) {
        throw Raised();
      }
    }
    return record;
  }

  Reference container(Form form) {
    static PyObject* const assemble = imported("ringbound._values", "assemble");
    const std::string_view label = in_.text();
    if (label == "tuple") {
      return parts(PyTuple_New, PyTuple_SetItem);
    }
    Reference list = parts(PyList_New, PyList_SetItem);
    return label == "list" ? list
                           : call(assemble, boolean(form == Form::pairs).get(), string(label).get(),
                                  list.get());
  }

  template <class New, class Set>
  Reference parts(New make_sequence, Set set) {
    const auto count = static_cast<Py_ssize_t>(in_.number());
    Reference sequence(make_sequence(count));
    for (Py_ssize_t index = 0; index < count; ++index) {
      set(sequence.get(), index, next().release());
    }
    return sequence;
  }

  WireReader in_;
  WireReader& handles_;
  std::vector<Reference> objects_;
  Reference root_;
};

}  // namespace

Reference decode(WireReader& patterns) {
  return Decoder(patterns).next();
}

}  // namespace ringbound::python::bridge
