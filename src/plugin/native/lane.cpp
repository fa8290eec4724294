#include "plugin/native/lane.hpp"

#include <execinfo.h>

#include <csignal>
#include <mutex>
#include <set>
#include <vector>

namespace ringbound::native {
namespace {

std::mutex lanes_mutex;
// Never destroyed, since a pool's threads can outlast main.
std::set<Lane*>& lanes = *new std::set<Lane*>();

class Enrolment {
 public:
  Enrolment() {
    const stack_t stack{.ss_sp = signal_stack_.data(), .ss_size = signal_stack_.size()};
    sigaltstack(&stack, &earlier_stack_);
    this_lane.thread = pthread_self();
    const std::scoped_lock lock(lanes_mutex);
    lanes.insert(&this_lane);
  }
  Enrolment(const Enrolment&) = delete;
  Enrolment& operator=(const Enrolment&) = delete;
  ~Enrolment() {
    const std::scoped_lock lock(lanes_mutex);
    lanes.erase(&this_lane);
    sigaltstack(&earlier_stack_, nullptr);
  }

 private:
  std::vector<char> signal_stack_ = std::vector<char>(1 << 17);
  stack_t earlier_stack_{};
};

}  // namespace

void Backtrace::take() {
  count = 0;  // In case the stack is so damaged that walking it crashes.
  count = backtrace(frames.data(), frames.size());
}

void enrol_this_thread() {
  thread_local const Enrolment enrolment;
}

void for_each_lane(const std::function<void(Lane&)>& visit) {
  const std::scoped_lock lock(lanes_mutex);
  for (Lane* lane : lanes) {
    visit(*lane);
  }
}

}  // namespace ringbound::native
