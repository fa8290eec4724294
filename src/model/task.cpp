#include "model/task.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/key.hpp"

namespace ringbound {
namespace {

// Past this, answers are no longer kept: on a large ring few come again.
constexpr std::size_t most_task_nodes = 1 << 23;

// The key of a value or, given a name, of that field in each record that is `field_depth` deep.
class AspectKey final : public Key {
 public:
  AspectKey(const Algorithm& algorithm, std::string_view field, int field_depth)
      : Key(algorithm), field_(field), field_depth_(field_depth), is_inside_(field_depth == 0) {}

  const std::string& result() const { return field_depth_ == 0 ? bytes() : kept_; }
  bool has_ids() const { return has_ids_; }

  void id(RawId value) override {
    if (is_inside_ && value != RawId::unset) {
      if (!abi::is_number(value)) {
        throw TaskReadsIds();
      }
      has_ids_ = true;
    }
    Key::id(value);
  }
  void begin_list() override {
    ++depth_;
    Key::begin_list();
  }
  void end_list() override {
    leave();
    Key::end_list();
  }
  void begin_record() override {
    ++depth_;
    Key::begin_record();
  }
  void end_record() override {
    leave();
    Key::end_record();
  }
  void key(std::string_view name) override {
    if (depth_ == field_depth_) {
      keep_field();
      clear();
      is_inside_ = name == field_;
    }
    Key::key(name);
  }
  void tag(std::uint64_t /*kind*/) override {}  // A task cannot see it.

 private:
  void leave() {
    if (depth_-- == field_depth_) {
      keep_field();
      kept_ += ';';
    }
  }
  void keep_field() {
    if (std::exchange(is_inside_, false)) {
      kept_ += bytes();
    }
  }

  std::string_view field_;
  int field_depth_;
  bool is_inside_;
  bool has_ids_ = false;
  int depth_ = 0;
  std::string kept_;
};

void write_incoming(const Algorithm& algorithm, Channels channels, const ProcessView& view,
                    abi::FieldWriter& writer) {
  const auto key_of = [&](const Object* body) {
    Key key(algorithm);
    key.add_message(*body);
    return key.bytes();
  };
  writer.begin_list();
  for (std::vector<const Object*> bodies : view.incoming) {
    if (channels == Channels::unordered) {
      std::ranges::sort(bodies, {}, key_of);
    }
    for (const Object* body : bodies) {
      algorithm.write_message(*body, writer);
    }
  }
  writer.end_list();
}

}  // namespace

std::vector<std::int64_t> chosen_inputs(const Setup& setup, std::size_t size,
                                        std::vector<std::int64_t> given, std::uint64_t seed) {
  if (!given.empty() && given.size() != size) {
    throw Error(ErrorKind::usage,
                fmt::format("--inputs has {}, but the ring has {} processes", given.size(), size));
  }
  Random random = Random(seed).fork(unlimited - 1);
  while (setup.task && !setup.task->definition().inputs.empty() && given.size() < size) {
    const std::vector<std::int64_t>& inputs = setup.task->definition().inputs;
    given.push_back(inputs[random.below(inputs.size())]);
  }
  return given;
}

void write_aspect(const Algorithm& algorithm, Channels channels, const ProcessView& view,
                  Aspect aspect, abi::FieldWriter& writer) {
  const Process& process = *view.process;
  switch (aspect) {
    case Aspect::id:
      return writer.id(process.id);
    case Aspect::input:
      return process.task ? process.task->write_input(writer) : writer.null();
    case Aspect::output:
      return process.task ? process.task->write_output(writer) : writer.null();
    case Aspect::decision:
      return process.decision == RawId::unset
                 ? writer.null()
                 : writer.text(process.is_leader() ? "leader" : "follower");
    case Aspect::started:
      return writer.boolean(process.started);
    case Aspect::field:
    case Aspect::state:
      return process.started ? algorithm.write_state(process.state, writer) : writer.null();
    case Aspect::incoming_count:
      return writer.integer(false, view.incoming[0].size() + view.incoming[1].size());
    case Aspect::incoming_field:
    case Aspect::incoming:
      return write_incoming(algorithm, channels, view, writer);
    case Aspect::swapped:
      return writer.boolean(view.swapped);
    case Aspect::crashed:
      return writer.boolean(process.crashed);
  }
}

Judgement Task::judge(TaskFunction function, const Algorithm& algorithm, Channels channels,
                      std::span<const ProcessView> ring) const {
  const auto value_at = [&](std::uint32_t position, Topic topic) {
    return value_of(algorithm, channels, ring[position], topic);
  };
  const std::scoped_lock call_lock(call_mutex_);
  if (std::optional<Judgement> known = recall(function, ring.size(), value_at)) {
    return *known;
  }
  const Call made = call(function, algorithm, channels, ring);
  std::vector<std::pair<Node, Value>> path;
  for (const Reading& reading : made.readings) {
    const Topic topic = topic_of(reading);
    path.emplace_back(Node{reading.position, topic, false}, value_at(reading.position, topic));
  }
  if (made.error) {
    throw Error(*made.error);
  }
  const std::scoped_lock tree_lock(tree_mutex_);
  if (nodes_.size() > most_task_nodes) {
    return made.judgement;
  }
  if (!made.judgement.holds) {
    judgements_.push_back(made.judgement);
  }
  const auto judgement =
      static_cast<std::uint32_t>(made.judgement.holds ? 0 : judgements_.size() - 1);
  path.emplace_back(Node{judgement, {}, true}, Value::unknown);
  std::uint64_t key = root_key(function, ring.size());
  for (const auto& [node, value] : path) {
    const auto [edge, is_new] = edges_.try_emplace(key, nodes_.size());
    const Node& known = is_new ? nodes_.emplace_back(node) : nodes_[edge->second];
    if (known.is_leaf != node.is_leaf || known.position != node.position ||
        known.topic != node.topic) {
      throw Error(ErrorKind::task,
                  "the task read other things when it was shown the same values again; it must "
                  "depend on the ring alone");
    }
    key = edge_key(edge->second, value);
  }
  return made.judgement;
}

Task::Topic Task::topic_of(const Reading& reading) const {
  const std::scoped_lock lock(values_mutex_);
  const std::pair topic(reading.aspect, reading.field);
  const auto index = std::ranges::find(topics_, topic) - topics_.begin();
  if (index == std::ssize(topics_)) {
    topics_.push_back(topic);
  }
  return static_cast<Topic>(index);
}

Task::Value Task::value_of(const Algorithm& algorithm, Channels channels, const ProcessView& view,
                           Topic topic) const {
  const std::scoped_lock lock(values_mutex_);
  const auto& [aspect, field] = topics_[number(topic)];
  AspectKey key(algorithm, field,
                aspect == Aspect::field            ? 1
                : aspect == Aspect::incoming_field ? 2
                                                   : 0);
  write_aspect(algorithm, channels, view, aspect, key);
  if (key.has_ids()) {
    has_read_ids_ = true;
  }
  return values_.try_emplace(key.result(), static_cast<Value>(values_.size() + 1)).first->second;
}

}  // namespace ringbound
