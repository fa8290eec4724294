#include "model/task.hpp"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>
#include <ringbound/fields.hpp>

#include <algorithm>
#include <numeric>

#include "model/assumption.hpp"
#include "model/key.hpp"
#include "model/waiting.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_memo_bytes = 384 << 20;
constexpr std::size_t most_calls_at_once = 512;

// The key of a value or, given a name, of that field in each record that is `field_depth` deep.
//
// A list may be a set, whose order would depend on the ids' values. So it refuses a symbol inside
// more than `most_lists` lists.
class AspectKey final : public Key {
 public:
  AspectKey(const Algorithm& algorithm, std::string_view field, int field_depth, int most_lists)
      : Key(algorithm),
        field_(field),
        field_depth_(field_depth),
        spare_lists_(most_lists),
        is_inside_(field_depth == 0) {}

  const std::string& result() const { return field_depth_ == 0 ? bytes() : kept_; }
  bool has_ids() const { return has_ids_; }

  void id(RawId value) override {
    if (is_inside_ && value != RawId::unset) {
      if (abi::is_number(value)) {
        has_ids_ = true;
      } else if (spare_lists_ < 0) {
        throw BrokenAssumption{Assumption::task_reads_no_ids};
      }
    }
    Key::id(value);
  }
  void begin_list() override {
    ++depth_;
    --spare_lists_;
    Key::begin_list();
  }
  void end_list() override {
    leave();
    ++spare_lists_;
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
  int spare_lists_;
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
  for (const HeldMessage& message : held_in(algorithm, view.process->state)) {
    message.body.write(writer);
  }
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

void write_links(const ProcessView& view, Aspect aspect, abi::FieldWriter& writer) {
  if (!view.graph) {
    return writer.null();
  }
  writer.begin_list();
  for (std::size_t port = 0; port < view.incoming.size(); ++port) {
    const Channel far = view.graph->wiring().channel_from(view.position, port_at(port));
    if (receiver_of(far) == Wiring::nowhere) {
      writer.null();
    } else if (aspect == Aspect::neighbours) {
      writer.integer(false, number(receiver_of(far)));
    } else {
      abi::Fields::write(writer, view.graph->weight(number(view.graph->edge_at(far))));
    }
  }
  writer.end_list();
}

std::size_t messages_to(const ProcessView& view) {
  std::size_t count = 0;
  for (const std::vector<const Object*>& bodies : view.incoming) {
    count += bodies.size();
  }
  return count;
}

}  // namespace

ProcessView view_of(const Process& process, const Network& network, Position position) {
  ProcessView view{&process, network.is_swapped(position), {}, network.graph, position};
  view.incoming.resize(network.degree(position));
  return view;
}

void write_aspect(const Algorithm& algorithm, Channels channels, const ProcessView& view,
                  Aspect aspect, abi::FieldWriter& writer) {
  const Process& process = *view.process;
  writer.numbers_ports = view.graph != nullptr;
  switch (aspect) {
    case Aspect::id:
      return writer.id(process.id);
    case Aspect::input:
      return process.task ? process.task->write_input(writer) : writer.null();
    case Aspect::output:
      return process.task ? process.task->write_output(writer) : writer.null();
    case Aspect::decision:
      if (process.decision == RawId::unset) {
        return process.has_lost ? writer.text("lost") : writer.null();
      }
      return writer.text(process.is_leader() ? "leader" : "follower");
    case Aspect::started:
      return writer.boolean(process.started);
    case Aspect::field:
    case Aspect::state:
      return process.started ? algorithm.write_state(process.state, writer) : writer.null();
    case Aspect::incoming_count:
      return writer.integer(false, held_in(algorithm, process.state).size() + messages_to(view));
    case Aspect::incoming_field:
    case Aspect::incoming:
      return write_incoming(algorithm, channels, view, writer);
    case Aspect::swapped:
      return writer.boolean(view.swapped);
    case Aspect::crashed:
      return writer.boolean(process.crashed);
    case Aspect::neighbours:
    case Aspect::weights:
      return write_links(view, aspect, writer);
  }
}

Judgement Task::judge(TaskFunction function, const Algorithm& algorithm, Channels channels,
                      std::span<const ProcessView> ring) const {
  Processes processes{algorithm, channels, [&](std::uint32_t position) { return ring[position]; }};
  std::vector<std::uint32_t> positions(ring.size());
  std::iota(positions.begin(), positions.end(), 0);
  return judge(function, processes, positions);
}

Judgement Task::judge(TaskFunction function, Processes& processes, Row ring) const {
  const std::scoped_lock lock(call_mutex_);
  make_room();
  Question question{ring, CallMemo::root(number(function), ring.size())};
  if (const Judgement* known = look_up(processes, question)) {
    return *known;
  }
  const Call made = call(function, processes, std::array{ring}).front();
  if (made.error) {
    // It may only have failed on an id that is a symbol.
    for (const auto& [position, topic] : *made.readings) {
      value_at(processes, ring, position, topic);
    }
    throw Error(*made.error);
  }
  keep(processes, question, made);
  return made.judgement;
}

// Two rings that leave the memo at different places are sure to read different values. Of those
// that leave it at one place, the first is asked about, and the others wait for that answer.
void Task::prepare(TaskFunction function, Processes& processes, Row rings, std::size_t size,
                   const Limits& limits) const {
  const std::scoped_lock lock(call_mutex_);
  make_room();
  std::vector<Question> waiting;
  for (std::size_t first = 0; first < rings.size(); first += size) {
    waiting.push_back({rings.subspan(first, size), CallMemo::root(number(function), size)});
  }
  std::vector<Question> asked;
  absl::flat_hash_set<std::uint64_t> places;
  do {
    asked.clear();
    places.clear();
    std::size_t left = 0;
    for (Question& question : waiting) {
      if (look_up(processes, question) == nullptr) {
        (places.insert(question.place.edge).second ? asked.emplace_back() : waiting[left++]) =
            question;
      }
    }
    waiting.resize(left);
  } while (answer(function, processes, asked, limits) && !waiting.empty());
}

bool Task::answer(TaskFunction function, Processes& processes, std::span<const Question> asked,
                  const Limits& limits) const {
  std::vector<Row> rings;
  while (!asked.empty()) {
    limits.throw_if_stopped();
    rings.resize(std::min(asked.size(), most_calls_at_once));
    std::ranges::transform(asked.first(rings.size()), rings.begin(), &Question::ring);
    for (const Call& made : call(function, processes, rings)) {
      if (made.error) {
        return false;
      }
      keep(processes, asked.front(), made);
      asked = asked.subspan(1);
    }
  }
  return true;
}

Task::Value Task::value_at(Processes& processes, Row ring, std::uint32_t position,
                           Topic topic) const {
  if (topic != comparison) {
    return value_of(processes, ring[position], topic);
  }
  has_compared_symbols_ = true;
  return value_of_comparison(position, [&](unsigned first, unsigned second) {
    return processes.ranks.at(first) < processes.ranks.at(second);
  });
}

const Judgement* Task::look_up(Processes& processes, Question& question) const {
  return memo_.find(question.place, [&](std::uint32_t position, Topic topic) {
    return value_at(processes, question.ring, position, topic);
  });
}

void Task::keep(Processes& processes, const Question& question, const Call& made) const {
  if (!question.place.is_reached_by(*made.readings)) {
    throw Error(ErrorKind::task,
                "the task read other things when it was shown the same values again; it must "
                "depend on the ring alone");
  }
  const std::scoped_lock lock(memo_mutex_);
  memo_.add(question.place, made.readings, made.judgement,
            [&](std::uint32_t position, Topic topic) {
              return value_at(processes, question.ring, position, topic);
            });
}

void Task::make_room() const {
  if (memo_.bytes() > most_memo_bytes) {
    const std::scoped_lock lock(memo_mutex_);
    memo_ = {};
  }
}

bool Task::has_read(Aspect aspect) const {
  const std::scoped_lock lock(values_mutex_);
  return std::ranges::count(topics_, aspect, &decltype(topics_)::value_type::first) > 0;
}

Task::Topic Task::topic_of(Aspect aspect, const std::string& field) const {
  const std::scoped_lock lock(values_mutex_);
  const std::pair topic(aspect, field);
  const auto index = std::ranges::find(topics_, topic) - topics_.begin();
  if (index == std::ssize(topics_)) {
    topics_.push_back(topic);
  }
  return static_cast<Topic>(index);
}

EnumSet<Aspect> Task::aspects_read(const Processes& processes) const {
  const std::scoped_lock lock(values_mutex_);
  EnumSet<Aspect> aspects;
  for (std::size_t topic = 0; topic < processes.values.size(); ++topic) {
    aspects.add_if(!processes.values[topic].empty(), topics_[topic].first);
  }
  return aspects;
}

Task::Value Task::learn_value(Processes& processes, std::uint32_t process, Topic topic) const {
  const std::scoped_lock lock(values_mutex_);
  const auto& [aspect, field] = topics_[number(topic)];
  const bool is_queue = processes.channels == Channels::fifo &&
                        (aspect == Aspect::incoming || aspect == Aspect::incoming_field);
  const bool takes_symbols = definition().takes_symbols && !processes.ranks.empty();
  AspectKey key(processes.algorithm, field,
                aspect == Aspect::field            ? 1
                : aspect == Aspect::incoming_field ? 2
                                                   : 0,
                takes_symbols ? int{is_queue} : -1);
  write_aspect(processes.algorithm, processes.channels, processes.view(process), aspect, key);
  if (key.has_ids()) {
    has_read_ids_ = true;
  }
  processes.values.resize(topics_.size());
  std::vector<Value>& known = processes.values[number(topic)];
  known.resize(std::max<std::size_t>(known.size(), process + 1));
  return known[process] = values_.try_emplace(key.result(), static_cast<Value>(values_.size() + 1))
                              .first->second;
}

}  // namespace ringbound
