// Takes states and messages apart into patterns, and puts them together again: see wire.hpp. What
// is particular to one of Python's classes is left to _values.py.
#pragma once

#include <string>

#include "plugin/interpreted/wire.hpp"
#include "python/bridge/python.hpp"

namespace ringbound::python::bridge {

// What the user's code could notice. The rest is left out of shapes, to make fewer states.
struct Observable {
  bool identity_of_immutables = false;
  bool order_of_fields = false;
};
inline Observable observable;

// The label of a reference to the process from within its own state.
inline constexpr std::string_view own_process = "self";

// Whether it matters which object a value is, and not only what it is equal to.
bool has_identity(PyObject* value);

// `name` is "self", "message" or "output".
std::string encode(PyObject* value, std::string_view name);
Reference decode(WireReader& patterns);

}  // namespace ringbound::python::bridge
