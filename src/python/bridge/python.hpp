// Python's C interface, with references that release themselves and errors that are thrown.
#pragma once

// The stable interface, so that one build serves every Python from 3.9 on: that has all the
// functions that are used here, though it did not yet list them as stable.
#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include <exception>
#include <new>
#include <string_view>
#include <utility>

namespace ringbound::python::bridge {

// Python's exception is set.
struct Raised {};

class Reference {
 public:
  Reference() = default;
  // Takes over what a function of Python has made.
  explicit Reference(PyObject* made) : object_(made) {
    if (made == nullptr) {
      throw Raised();
    }
  }
  static Reference to(PyObject* borrowed) {
    Py_XINCREF(borrowed);
    return Reference(borrowed);
  }
  Reference(const Reference& other) : object_(other.object_) { Py_XINCREF(object_); }
  Reference(Reference&& other) noexcept : object_(other.release()) {}
  Reference& operator=(Reference other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Reference() { Py_XDECREF(object_); }

  PyObject* get() const { return object_; }
  PyObject* release() { return std::exchange(object_, nullptr); }
  // Of a tuple.
  PyObject* item(Py_ssize_t index) const { return to(PyTuple_GetItem(object_, index)).get(); }

 private:
  PyObject* object_ = nullptr;
};

template <class... Arguments>
Reference call(PyObject* function, Arguments*... arguments) {
  return Reference(PyObject_CallFunctionObjArgs(function, arguments..., nullptr));
}

// Something of the package's own, which is never released.
inline PyObject* imported(const char* module, const char* name) {
  return Reference(PyObject_GetAttrString(Reference(PyImport_ImportModule(module)).get(), name))
      .release();
}

inline Reference boolean(bool value) {
  return Reference::to(value ? Py_True : Py_False);
}

inline Reference string(std::string_view text) {
  return Reference(PyUnicode_FromStringAndSize(text.data(), std::ssize(text)));
}

// Refuses half a surrogate pair, which no trace can hold.
inline std::string_view utf8(PyObject* text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text, &size);
  if (bytes == nullptr) {
    throw Raised();
  }
  return {bytes, static_cast<std::size_t>(size)};
}

inline std::string_view bytes_in(PyObject* object) {
  char* bytes = nullptr;
  Py_ssize_t size = 0;
  if (PyBytes_AsStringAndSize(object, &bytes, &size) != 0) {
    throw Raised();
  }
  return {bytes, static_cast<std::size_t>(size)};
}

inline Reference bytes_of(std::string_view bytes) {
  return Reference(PyBytes_FromStringAndSize(bytes.data(), std::ssize(bytes)));
}

// For a function that Python calls.
template <class Work>
PyObject* for_python(Work work) noexcept {
  try {
    return work().release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
    return nullptr;
  }
}

}  // namespace ringbound::python::bridge
