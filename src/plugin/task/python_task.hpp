#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "model/task.hpp"
#include "plugin/options.hpp"

namespace ringbound {

// Whether it names one of the tasks for graphs, whose files come with the Python package.
bool is_packaged_task(std::string_view name);

// Runs the file in a python3 child of its own. The limits must outlive the task.
std::shared_ptr<const Task> load_task(const std::string& file, Seconds timeout, Limits& limits);

}  // namespace ringbound
