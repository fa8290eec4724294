// How the tool is reached: through a mailbox from a child process, and by a call in the browser.
#pragma once

#include <string>
#include <string_view>

#include "python/bridge/python.hpp"

namespace ringbound::python::bridge {

// From now on `answer` gets each of the tool's requests. In a child process this never returns.
void serve_tool(long key, PyObject* answer);
std::string ask_tool(std::string_view question);

}  // namespace ringbound::python::bridge
