// The module ringbound._bridge, which does what every Python step needs. _bridge.pyi describes it.
#include <algorithm>
#include <tuple>

#include "python/bridge/ids.hpp"
#include "python/bridge/tool.hpp"
#include "python/bridge/values.hpp"
#include "support/platform.hpp"

namespace ringbound::python::bridge {
namespace {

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
  // The tool needs the comparisons in their order among the questions.
  if (kind < ItemKind::send || kind >= ItemKind::done) {
    if (!step_ids.compared.empty()) {
      put_item(ItemKind::compared, 0, step_ids.lists_all_compared ? 0 : 1, step_ids.compared);
    }
    step_ids.compared.clear();
    step_ids.lists_all_compared = true;
  }
  put_item(kind, PyLong_AsUnsignedLongLongMask(item.item(1)),
           PyLong_AsUnsignedLongLongMask(item.item(2)), bytes_in(item.item(3)));
}

Reference serve(PyObject* key_and_answer) {
  const Reference both = Reference::to(key_and_answer);
  serve_tool(PyLong_AsLong(both.item(0)), both.item(1));
  return Reference::to(Py_None);
}

Reference ask(PyObject* item) {
  outgoing.clear();
  put_item(item);
  const std::string answer = ask_tool(outgoing);
  return answer.empty() ? Reference::to(Py_None)
                        : Reference(PyLong_FromLongLong(WireReader(answer).number()));
}

Reference pack(PyObject* items) {
  outgoing.clear();
  for (Py_ssize_t index = 0; index < PyList_Size(items); ++index) {
    put_item(PyList_GetItem(items, index));
  }
  return bytes_of(outgoing);
}

Reference begin(PyObject* bytes) {
  static PyObject* const names = [] {
    PyObject* tuple = PyTuple_New(handler_names.size());
    for (std::size_t index = 0; index < handler_names.size(); ++index) {
      PyTuple_SetItem(tuple, index, PyUnicode_InternFromString(handler_names.at(index)));
    }
    return tuple;
  }();
  WireReader in(request = bytes_in(bytes));
  const Reference is_repeat = boolean(in.number() != 0);
  PyObject* const handler = PyTuple_GetItem(names, to_size(in.number()));
  const Reference port(PyLong_FromUnsignedLongLong(in.number()));
  const Reference is_anonymous = boolean(in.number() != 0);
  const Reference degree(PyLong_FromLongLong(static_cast<long long>(in.number()) - 1));
  step_ids.count = to_size(in.number());
  step_ids.numbers.resize(in.number() != 0 ? step_ids.count : 0);
  for (std::uint64_t& value : step_ids.numbers) {
    value = in.number();
  }
  request_patterns = in.rest();
  return Reference(
      PyTuple_Pack(5, is_repeat.get(), is_anonymous.get(), handler, port.get(), degree.get()));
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
  return bytes_of(encode(both.item(0), utf8(both.item(1))));
}

Reference observe(PyObject* identity_and_order) {
  const Reference both = Reference::to(identity_and_order);
  observable = {both.item(0) == Py_True, both.item(1) == Py_True};
  return Reference::to(Py_None);
}

Reference handle_of(PyObject* id) {
  return Reference(PyLong_FromLong(StepIds::handle_of(id)));
}

Reference id_at(PyObject* handle_and_number) {
  const Reference both = Reference::to(handle_and_number);
  return step_ids.at(PyLong_AsSize_t(both.item(0)), PyLong_AsLongLong(both.item(1)));
}

Reference number_of(PyObject* id) {
  const std::uint32_t handle = StepIds::handle_of(id);
  return step_ids.numbers.empty() ? Reference::to(Py_None)
                                  : Reference(PyLong_FromLongLong(step_ids.numbers[handle]));
}

Reference has_hashed_an_id(PyObject* /*none*/) {
  return boolean(step_ids.has_hashed);
}

template <Reference (*function)(PyObject*)>
PyMethodDef method(const char* name, int flags) {
  const auto called = [](PyObject* /*module*/, PyObject* given) {
    return for_python([&] { return function(given); });
  };
  return {name, called, flags, nullptr};
}

Reference make_module() {
  static std::array methods{method<serve>("serve", METH_VARARGS),
                            method<ask>("ask", METH_O),
                            method<pack>("pack", METH_O),
                            method<begin>("begin", METH_O),
                            method<arguments>("arguments", METH_NOARGS),
                            method<store>("store", METH_VARARGS),
                            method<observe>("observe", METH_VARARGS),
                            method<handle_of>("handle_of", METH_O),
                            method<id_at>("id_at", METH_VARARGS),
                            method<number_of>("number_of", METH_O),
                            method<has_hashed_an_id>("has_hashed_an_id", METH_NOARGS),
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
