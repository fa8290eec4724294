// As much of oneTBB as the engines use, for one thread. Work is done in the order that oneTBB takes
// on one thread, so that the site finds the same counterexamples as `--threads 1`.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace tbb {

struct simple_partitioner {};

template <class Index>
class blocked_range {
 public:
  blocked_range(Index begin, Index end, std::size_t /*grain*/ = 1) : begin_(begin), end_(end) {}

  Index begin() const { return begin_; }
  Index end() const { return end_; }
  std::size_t size() const { return end_ - begin_; }

 private:
  Index begin_;
  Index end_;
};

template <class Index, class Work>
void parallel_for(const blocked_range<Index>& range, const Work& work) {
  if (range.begin() < range.end()) {
    work(range);
  }
}

template <class Index, class Work>
void parallel_for(Index begin, Index end, const Work& work, simple_partitioner /*unused*/ = {}) {
  for (Index index = begin; index < end; ++index) {
    work(index);
  }
}

template <class Index, class Value, class Work, class Join>
Value parallel_reduce(const blocked_range<Index>& range, const Value& first, const Work& work,
                      const Join& /*join*/) {
  return work(range, first);
}

template <class Item>
struct feeder {
  void add(Item item) { waiting.push_back(std::move(item)); }

  std::vector<Item> waiting;
};

template <class Item, class Work>
void parallel_for_each(const std::vector<Item>& items, const Work& work) {
  feeder<Item> fed{{items.rbegin(), items.rend()}};
  while (!fed.waiting.empty()) {
    Item item = std::move(fed.waiting.back());
    fed.waiting.pop_back();
    work(std::move(item), fed);
  }
}

inline bool is_current_task_group_canceling() {
  return false;
}

struct task_arena {
  explicit task_arena(int /*threads*/) {}

  auto execute(const auto& work) { return work(); }
};

namespace this_task_arena {

inline int max_concurrency() {
  return 1;
}
inline int current_thread_index() {
  return 0;
}
auto isolate(const auto& work) {
  return work();
}

}  // namespace this_task_arena

namespace info {

inline int default_concurrency() {
  return 1;
}

}  // namespace info

struct global_control {
  enum parameter { max_allowed_parallelism, thread_stack_size };

  global_control(parameter /*which*/, std::size_t /*value*/) {}
};

template <class Value>
class enumerable_thread_specific {
 public:
  enumerable_thread_specific() : make_([] { return Value(); }) {}
  explicit enumerable_thread_specific(std::function<Value()> make) : make_(std::move(make)) {}

  Value& local() {
    if (!value_) {
      value_.reset(new Value(make_()));  // make_unique would have to move it.
    }
    return *value_;
  }
  Value* begin() const { return value_.get(); }
  Value* end() const { return value_ ? begin() + 1 : nullptr; }

 private:
  std::function<Value()> make_;
  std::unique_ptr<Value> value_;
};

struct flow_control {
  void stop() { has_stopped = true; }

  bool has_stopped = false;
};

enum class filter_mode { parallel, serial_in_order };

template <class Stage>
struct filter {
  Stage stage;
};

template <class In, class Out, class Stage>
filter<Stage> make_filter(filter_mode /*mode*/, Stage stage) {
  return {std::move(stage)};
}

template <class First, class Second>
auto operator&(filter<First> first, filter<Second> second) {
  const auto both = [=](flow_control& control) {
    auto item = first.stage(control);
    using Out = decltype(second.stage(std::move(item)));
    return control.has_stopped ? Out() : second.stage(std::move(item));
  };
  return filter<decltype(both)>{both};
}

template <class Stage>
void parallel_pipeline(std::size_t /*most_items*/, const filter<Stage>& whole) {
  for (flow_control control; !control.has_stopped;) {
    whole.stage(control);
  }
}

}  // namespace tbb
