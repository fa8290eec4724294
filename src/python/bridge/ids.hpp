// The ids of the step that is running. A handler can compare them, but never reach their numbers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "python/bridge/python.hpp"

namespace ringbound::python::bridge {

struct StepIds {
  // Makes the class Handle, from which Id derives.
  static Reference make_base_class();
  static bool is_id(PyObject* value);
  // Raises for an id that was kept from another step.
  static std::uint32_t handle_of(PyObject* id);

  // For each run of a handler. All earlier ids become those of another step.
  void renew();
  // The id with that handle. The next handle is given to a new id, which has that number.
  Reference at(std::size_t handle, std::uint64_t number);

  std::size_t count = 0;
  std::vector<std::uint64_t> numbers;  // Empty if the tool has to be asked for their order.
  std::vector<Reference> objects;      // By handle; there may be more than `count`.
  std::uint64_t run = 0;
  bool has_hashed = false;
  // Since the last reply: see ItemKind::compared.
  std::string compared;
  bool lists_all_compared = true;
};

// It is never destroyed, since Python has ended by then.
inline StepIds& step_ids = *new StepIds;

}  // namespace ringbound::python::bridge
