#include "model/running_step.hpp"

#include <fmt/format.h>

#include "model/execution.hpp"

namespace ringbound {

thread_local const Execution* RunningStep::current_ = nullptr;

std::string RunningStep::name() {
  return current_ == nullptr ? ""
                             : fmt::format("step {}, {}", current_->counts().events + 1,
                                           current_->name_process(current_->last_to_step()));
}

}  // namespace ringbound
