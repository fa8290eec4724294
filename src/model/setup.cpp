#include "model/setup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/task.hpp"
#include "support/error.hpp"

namespace ringbound {

ViolationKinds rules_that_apply(const Setup& setup) {
  const auto task_defines = [&](TaskFunction function) {
    return setup.task && setup.task->defines(function);
  };
  ViolationKinds kinds = Specification().checked;
  kinds.add_if(setup.capacity != unlimited, ViolationKind::deadlock);
  kinds.add_if(setup.rules.asks_of_everyone(), ViolationKind::undecided);
  kinds.add_if(task_defines(TaskFunction::invariant), ViolationKind::invariant);
  if (setup.rules.asks_for_agreement()) {
    return kinds.with({ViolationKind::undecided, ViolationKind::invalid})
        .without({ViolationKind::no_leader});
  }
  return task_defines(TaskFunction::at_end)
             ? kinds.with({ViolationKind::at_end})
                   .without({ViolationKind::no_leader, ViolationKind::disagreement})
             : kinds;
}

void check_ids_are_allowed(const Setup& setup, std::span<const RawId> ids) {
  for (const RawId id : ids.first(setup.max_id ? ids.size() : 0)) {
    if (abi::is_number(id) && number(id) > setup.max_id) {
      throw Error(ErrorKind::usage,
                  fmt::format("--max-id is {}, but a ring of {} that this needs has the id {}",
                              *setup.max_id, ids.size(), number(std::ranges::max(ids))));
    }
  }
}

void require_fit_for_graphs(const Setup& setup) {
  refuse_if(setup.faults.allows(Fault::crash),
            "--faults crash mends a ring round the process that has crashed, so it does not go "
            "with --graph; use --faults stop");
  refuse_if(setup.learn_min,
            "--learn-min sends its laps round a ring; it does not go with --graph");
  refuse_if(setup.rules.forbidden.has(Feature::left),
            "--forbid left is about a ring's sides, and with --graph the ports are numbers");
}

void require_plain_for_time(const Setup& setup) {
  if (setup.cost.is_time() && !setup.is_plain()) {
    throw Error(ErrorKind::usage,
                "--cost time is not searched with timers, faults, a capacity or an invariant; "
                "`run` gives the time of one execution");
  }
}

void require_asynchronous(const Setup& setup, std::string_view remedy) {
  if (setup.is_synchronous()) {
    throw Error(ErrorKind::usage, fmt::format("{} defines `tick`, so it runs only in rounds; {}",
                                              setup.name, remedy));
  }
}

}  // namespace ringbound
