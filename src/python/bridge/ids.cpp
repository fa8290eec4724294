#include "python/bridge/ids.hpp"

#include <array>

#include "plugin/interpreted/wire.hpp"

namespace ringbound::python::bridge {
namespace {

constexpr std::size_t longest_list_of_comparisons = 1 << 16;

struct IdObject {
  PyObject head;
  std::uint64_t run;
  std::uint32_t handle;
};

IdObject& fields_of(PyObject* id) {
  return *reinterpret_cast<IdObject*>(id);
}

PyTypeObject* id_class() {
  static auto* const found = reinterpret_cast<PyTypeObject*>(imported("ringbound._id", "Id"));
  return found;
}

bool less(std::uint32_t first, std::uint32_t second) {
  if (first == second) {
    return false;
  }
  if (step_ids.numbers.empty()) {
    static PyObject* const ask_less = imported("ringbound._id", "ask_less");
    return Reference(PyObject_CallFunction(ask_less, "II", first, second)).get() == Py_True;
  }
  const bool answer = step_ids.numbers[first] < step_ids.numbers[second];
  if (step_ids.compared.size() < longest_list_of_comparisons) {
    put_number(step_ids.compared, first);
    put_number(step_ids.compared, 2 * second + (answer ? 1 : 0));
  } else {
    step_ids.lists_all_compared = false;
  }
  return answer;
}

PyObject* compare(PyObject* self, PyObject* other, int operation) {
  return for_python([&] {
    const bool is_equality = operation == Py_EQ || operation == Py_NE;
    if (!StepIds::is_id(other)) {
      static PyObject* const check = imported("ringbound._id", "check_comparison");
      call(check, other, boolean(is_equality).get());
      return boolean(operation == Py_NE);
    }
    const std::uint32_t first = StepIds::handle_of(self);
    const std::uint32_t second = StepIds::handle_of(other);
    if (is_equality) {
      return boolean((first == second) == (operation == Py_EQ));
    }
    return boolean(operation == Py_LT || operation == Py_GE
                       ? less(first, second) == (operation == Py_LT)
                       : less(second, first) == (operation == Py_GT));
  });
}

// Far from the hashes of small integers: _keys.py decides whether an id meets one.
Py_hash_t hash(PyObject* self) {
  step_ids.has_hashed = true;
  try {
    return StepIds::handle_of(self) + std::numeric_limits<Py_hash_t>::min() / 8;
  } catch (const Raised&) {
    return -1;
  }
}

}  // namespace

Reference StepIds::make_base_class() {
  std::array slots{PyType_Slot{Py_tp_richcompare, reinterpret_cast<void*>(compare)},
                   PyType_Slot{Py_tp_hash, reinterpret_cast<void*>(hash)}, PyType_Slot{}};
  PyType_Spec specification{"ringbound._bridge.Handle", sizeof(IdObject), 0,
                            Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots.data()};
  return Reference(PyType_FromSpec(&specification));
}

bool StepIds::is_id(PyObject* value) {
  return Py_TYPE(value) == id_class();
}

std::uint32_t StepIds::handle_of(PyObject* id) {
  if (!is_id(id) || fields_of(id).run != step_ids.run) {
    call(imported("ringbound._id", "refuse_kept_id"));
  }
  return fields_of(id).handle;
}

void StepIds::renew() {
  ++run;
  has_hashed = false;
  objects.resize(std::max(objects.size(), count));
  for (std::size_t handle = 0; handle < count; ++handle) {
    Reference& object = objects[handle];
    if (object.get() == nullptr || Py_REFCNT(object.get()) > 1) {
      object = Reference(PyType_GenericAlloc(id_class(), 0));
      fields_of(object.get()).handle = handle;
    }
    fields_of(object.get()).run = run;
  }
}

Reference StepIds::at(std::size_t handle, std::uint64_t number) {
  if (handle == count) {
    objects.resize(std::max(objects.size(), ++count));
    objects[handle] = Reference(PyType_GenericAlloc(id_class(), 0));
    fields_of(objects[handle].get()).handle = handle;
    fields_of(objects[handle].get()).run = run;
    if (!numbers.empty()) {
      numbers.push_back(number);
    }
  }
  return Reference::to(objects.at(handle).get());
}

}  // namespace ringbound::python::bridge
