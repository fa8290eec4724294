#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/ring.hpp"

namespace ringbound::python {

// A state or a message. The shape is JSON with a blank for each id: see ringbound/_values.py.
struct Value {
  std::shared_ptr<const std::string> shape;
  std::vector<RawId> ids;
};

void write(const Value& value, abi::FieldWriter& writer);

}  // namespace ringbound::python
