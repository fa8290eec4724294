#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <ringbound/abi/interface.hpp>

#include "model/cost.hpp"
#include "model/faults.hpp"
#include "model/specification.hpp"

namespace ringbound {

using abi::Algorithm;
using abi::Handler;
using abi::Object;

class Task;

struct Parameter {
  std::int64_t value = 0;
  // Shared by all copies, so that a misspelt name can be reported in the end.
  std::shared_ptr<std::atomic<bool>> was_read = std::make_shared<std::atomic<bool>>(false);
};

// An algorithm with all that is fixed about it for one command.
struct Setup {
  std::string name;
  std::shared_ptr<const Algorithm> algorithm;
  std::map<std::string, Parameter, std::less<>> parameters = {};
  Specification rules = {};
  bool learn_min = false;  // Whether `algorithm` is wrapped by learn_min().
  Cost cost = {};
  FaultBudget faults = {};
  std::uint64_t capacity = unlimited;  // The messages that one channel holds.
  std::string task_name = {};          // Empty for an election.
  std::shared_ptr<const Task> task = {};
  std::optional<std::uint64_t> max_id = {};  // The algorithm may assume that no id is larger.

  Setup on_ring_of(std::size_t size) const { return on_network_of(size, size); }
  Setup on(const Network& network) const {
    return on_network_of(network.size(), network.edge_count());
  }
  Setup on_network_of(std::size_t size, std::size_t edges) const {
    Setup setup = *this;
    setup.rules = rules.on_network_of(size, edges);
    return setup;
  }

  bool can_be_woken() const { return algorithm->defines(Handler::wake); }
  bool is_synchronous() const { return algorithm->defines(Handler::tick); }
  bool has_timers() const { return algorithm->defines(Handler::timeout) && !is_synchronous(); }
  bool is_anonymous() const { return rules.forbidden.has(Feature::id); }
  // Whether processes only start and receive, and no rule looks at the channels.
  bool is_plain() const {
    return !has_timers() && faults.empty() && capacity == unlimited &&
           !rules.checks(ViolationKind::invariant);
  }
};

// For an algorithm that outlives every use of it, such as a built-in one.
inline std::shared_ptr<const Algorithm> borrow(const Algorithm& algorithm) {
  return {std::shared_ptr<void>(), &algorithm};
}

// The rules that a setup has when none are chosen: its task may add and replace some.
ViolationKinds rules_that_apply(const Setup& setup);

// Throws a usage error if an id is above the setup's `max_id`.
void check_ids_are_allowed(const Setup& setup, std::span<const RawId> ids);

// Throws a usage error if the setup has something that only a ring allows.
void require_fit_for_graphs(const Setup& setup);

// Throws a usage error if the most time is asked of a setup that is not plain.
void require_plain_for_time(const Setup& setup);

// Throws a usage error if the algorithm defines `tick`. `remedy` says what to do instead.
void require_asynchronous(const Setup& setup, std::string_view remedy);

}  // namespace ringbound
