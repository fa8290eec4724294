// The module ringbound._bridge, which does what every Python step needs. _bridge.pyi describes it.
#include <optional>
#include <tuple>

#include "plugin/interpreted/mailbox.hpp"
#include "python/bridge/ids.hpp"
#include "python/bridge/values.hpp"

namespace ringbound::python::bridge {
namespace {

std::optional<Mailbox> mailbox;
std::string outgoing;
std::string request;
std::string_view request_patterns;

void put_item(ItemKind kind, std::uint64_t line, std::uint64_t value, std::string_view bytes) {
  put_number(outgoing, number(kind));
  put_number(outgoing, line);
  put_number(outgoing, value);
  put_text(outgoing, bytes);
}

ItemKind kind_named(std::string_view name) {
  static constexpr auto names = std::apply(
      [](auto... each) { return std::array{std::string_view(each)...}; }, enum_names(ItemKind()));
  return enumerators<ItemKind>().at(std::ranges::find(names, name) - names.begin());
}

void put_item(PyObject* tuple) {
  const Reference item = Reference::to(tuple);
  const ItemKind kind = kind_named(utf8(item.item(0)));
  char* bytes = nullptr;
  Py_ssize_t size = 0;
  if (PyBytes_AsStringAndSize(item.item(3), &bytes, &size) != 0) {
    throw Raised();
  }
  // The tool needs the comparisons in their order among the questions.
  if (kind < ItemKind::send || kind >= ItemKind::done) {
    if (!step_ids.compared.empty()) {
      put_item(ItemKind::compared, 0, step_ids.lists_all_compared ? 0 : 1, step_ids.compared);
    }
    step_ids.compared.clear();
    step_ids.lists_all_compared = true;
  }
  put_item(kind, PyLong_AsUnsignedLongLongMask(item.item(1)),
           PyLong_AsUnsignedLongLongMask(item.item(2)), {bytes, static_cast<std::size_t>(size)});
}

void exchange(std::string& answer) {
  constexpr std::chrono::hours interval(1);
  const auto run_signal_handlers = [] {
    if (PyErr_CheckSignals() != 0) {
      throw Raised();
    }
  };
  mailbox.value().send(outgoing, interval, run_signal_handlers);
  mailbox->receive(answer, answer.max_size(), interval, run_signal_handlers);
}

Reference connect(PyObject* key) {
  mailbox.emplace(PyLong_AsLong(key));
  return Reference::to(Py_None);
}

Reference ask(PyObject* item) {
  outgoing.clear();
  put_item(item);
  std::string answer;
  exchange(answer);
  return answer.empty() ? Reference::to(Py_None)
                        : Reference(PyLong_FromLongLong(WireReader(answer).number()));
}

Reference reply(PyObject* items) {
  static PyObject* const names = [] {
    PyObject* tuple = PyTuple_New(handler_names.size());
    for (std::size_t index = 0; index < handler_names.size(); ++index) {
      PyTuple_SetItem(tuple, index, PyUnicode_InternFromString(handler_names.at(index)));
    }
    return tuple;
  }();
  outgoing.clear();
  for (Py_ssize_t index = 0; index < PyList_Size(items); ++index) {
    put_item(PyList_GetItem(items, index));
  }
  exchange(request);
  WireReader in(request);
  const Reference is_repeat = boolean(in.number() != 0);
  PyObject* const handler = PyTuple_GetItem(names, in.number());
  const Reference from_right = boolean(in.number() != 0);
  const Reference is_anonymous = boolean(in.number() != 0);
  step_ids.count = in.number();
  step_ids.numbers.resize(in.number() != 0 ? step_ids.count : 0);
  for (std::uint64_t& value : step_ids.numbers) {
    value = in.number();
  }
  request_patterns = in.rest();
  return Reference(PyTuple_Pack(4, is_repeat.get(), is_anonymous.get(), handler, from_right.get()));
}

Reference arguments(PyObject* /*none*/) {
  step_ids.renew();
  const Reference none = Reference::to(Py_None);
  WireReader in(request_patterns);
  const Reference state = in.rest().empty() ? none : decode(in);
  const Reference message = in.rest().empty() ? none : decode(in);
  const Reference& own_id = step_ids.count == 0 ? none : step_ids.objects.front();
  return Reference(PyTuple_Pack(3, own_id.get(), state.get(), message.get()));
}

Reference store(PyObject* value_and_name) {
  const Reference both = Reference::to(value_and_name);
  const std::string pattern = encode(both.item(0), utf8(both.item(1)));
  return Reference(PyBytes_FromStringAndSize(pattern.data(), std::ssize(pattern)));
}

Reference observe(PyObject* identity_and_order) {
  const Reference both = Reference::to(identity_and_order);
  observable = {both.item(0) == Py_True, both.item(1) == Py_True};
  return Reference::to(Py_None);
}

Reference handle_of(PyObject* id) {
  return Reference(PyLong_FromLong(StepIds::handle_of(id)));
}

Reference number_of(PyObject* id) {
  const std::uint32_t handle = StepIds::handle_of(id);
  return step_ids.numbers.empty() ? Reference::to(Py_None)
                                  : Reference(PyLong_FromLongLong(step_ids.numbers[handle]));
}

Reference has_hashed_an_id(PyObject* /*none*/) {
  return boolean(step_ids.has_hashed);
}

Reference still_hold(PyObject* listed) {
  const Py_ssize_t length = PyList_Size(listed);
  for (Py_ssize_t index = 0; index < length; ++index) {
    PyObject* const dict = PyList_GetItem(listed, index++);
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t next = 0; PyDict_Next(dict, &next, &key, &value) != 0; index += 2) {
      if (PyList_GetItem(listed, index) != key || PyList_GetItem(listed, index + 1) != value) {
        return boolean(false);
      }
    }
    if (PyList_GetItem(listed, index) != listed) {
      return boolean(false);
    }
  }
  return boolean(true);
}

template <Reference (*function)(PyObject*)>
PyMethodDef method(const char* name, int flags) {
  const auto called = [](PyObject* /*module*/, PyObject* given) {
    return for_python([&] { return function(given); });
  };
  return {name, called, flags, nullptr};
}

Reference make_module() {
  static std::array methods{method<connect>("connect", METH_O),
                            method<ask>("ask", METH_O),
                            method<reply>("reply", METH_O),
                            method<arguments>("arguments", METH_NOARGS),
                            method<store>("store", METH_VARARGS),
                            method<observe>("observe", METH_VARARGS),
                            method<handle_of>("handle_of", METH_O),
                            method<number_of>("number_of", METH_O),
                            method<has_hashed_an_id>("has_hashed_an_id", METH_NOARGS),
                            method<still_hold>("still_hold", METH_O),
                            PyMethodDef{}};
  static PyModuleDef definition{PyModuleDef_HEAD_INIT, "ringbound._bridge", nullptr, -1,
                                methods.data()};
  Reference module(PyModule_Create(&definition));
  if (PyObject_SetAttrString(module.get(), "Handle", StepIds::make_base_class().get()) != 0) {
    throw Raised();
  }
  return module;
}

}  // namespace
}  // namespace ringbound::python::bridge

extern "C" [[gnu::visibility("default")]] PyObject* PyInit__bridge() {
  return ringbound::python::bridge::for_python(ringbound::python::bridge::make_module);
}
