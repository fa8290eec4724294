// On an anonymous ring it takes n(n - 1) messages to decide AND, XOR or their like (Attiya, Snir
// and Warmuth).
//
// With equal inputs and equal coins all processes act alike, so below n(n - 1) messages each has
// sent at most n - 2. Each message lets news travel one edge further. So process 0 has heard of at
// most n - 1 processes, and decides the same if the input of another is changed.
#include <algorithm>

#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

class AnonymousProof {
 public:
  explicit AnonymousProof(ProofContext& context)
      : context_(context),
        task_(*context.setup_of_parts().task),
        size_(context.question.network.size()),
        promise_(std::uint64_t{size_} * (size_ - 1)),
        most_sent_(context.far_beyond(promise_)) {}

  ProofResult run() {
    for (const std::int64_t input : task_.definition().inputs) {
      ExecutionPlan equal = with_inputs(input);
      AsynchronousRun run(context_, equal);
      const std::vector<std::vector<Port>> heard = run_alike(run);
      equal.steps = run.steps();
      run.follow({.most_sent = most_sent_});
      check_all_decide(run);
      if (run.is_broken() || !run.model().quiescent()) {
        return on_equal_inputs(equal);
      }
      const std::optional<std::int64_t> other = input_that_matters(run.execution());
      if (other) {
        return run.counts().sent >= promise_ ? on_equal_inputs(equal)
                                             : with_hidden_input(equal, heard, *other);
      }
    }
    ProofContext::fail_premise(
        "the task lets a decision on equal inputs stand when one input is changed, and the proof "
        "is about tasks that do not, such as AND and XOR");
  }

 private:
  // All draw the same coins.
  ExecutionPlan with_inputs(std::int64_t input) const {
    return {{.ids = context_.question.network.ids, .inputs = std::vector(size_, input)},
            std::vector<std::uint32_t>(size_),
            {},
            most_sent_};
  }

  // In rounds, until it is quiet or has sent the promise. Gives the ports on which each process has
  // got its messages, round by round.
  std::vector<std::vector<Port>> run_alike(AsynchronousRun& run) const {
    const auto goes_on = [&] { return !run.is_broken() && run.counts().sent < promise_; };
    const auto take_everywhere = [&](Action action) {
      for (std::size_t index = 0; index < size_ && !run.is_broken(); ++index) {
        action.process = position_at(index);
        run.take(action);
      }
    };
    take_everywhere(Action::start({}));
    std::vector<std::vector<Port>> heard;
    while (goes_on() && !run.model().quiescent()) {
      std::vector<Port>& ports = heard.emplace_back();
      for (const Port port : {Port::left, Port::right}) {
        ports.insert(ports.end(), run.model().in_flight()[channel_into({}, port)].size(), port);
      }
      for (const Port port : ports) {
        take_everywhere(Action::deliver(channel_into({}, port)));
      }
    }
    return heard;
  }

  // An output can be put right later, and then AND takes only n messages.
  static void check_all_decide(const AsynchronousRun& run) {
    const bool has_ended_well = !run.is_broken() && run.model().quiescent();
    for (const Process& process : run.execution().processes()) {
      if (!process.has_decided_a_value() && (has_ended_well || process.task->output)) {
        ProofContext::fail_premise(
            "a process gives no final answer, and the proof is about algorithms in which all call "
            "`decide`; `output` can be changed");
      }
    }
  }

  // An input with which, at one process, the task would reject the same decisions.
  std::optional<std::int64_t> input_that_matters(const Execution& ended) const {
    std::vector<ProcessView> views;
    for (std::size_t index = 0; index < size_; ++index) {
      views.push_back(view_of(ended.processes()[index], ended.ring(), position_at(index)));
    }
    Process changed = ended.processes().back();
    views.back().process = &changed;
    for (const std::int64_t input : task_.definition().inputs) {
      changed.task = new TaskData(input, changed.task->output, true);
      if (!task_.judge(TaskFunction::at_end, *ended.setup().algorithm, Channels::fifo, views)
               .holds) {
        return input;
      }
    }
    return std::nullopt;
  }

  // Walks back through the rounds, and keeps the steps that process 0 can have heard of.
  ProofResult with_hidden_input(ExecutionPlan equal, const std::vector<std::vector<Port>>& heard,
                                std::int64_t other) {
    std::size_t before = 0;
    std::size_t after = 0;
    Actions past;
    const auto keep = [&](Action action) {
      for (std::size_t offset = before + after + 1; offset-- > 0;) {
        action.process = position_at((size_ - before + offset) % size_);
        past.push_back(action);
      }
    };
    for (std::size_t round = heard.size(); round-- > 0;) {
      const std::vector<Port>& ports = heard[round];
      std::for_each(ports.rbegin(), ports.rend(),
                    [&](Port port) { keep(Action::deliver(channel_into({}, port))); });
      before += std::ranges::count(ports, Port::left) > 0 ? 1 : 0;
      after += std::ranges::count(ports, Port::right) > 0 ? 1 : 0;
    }
    keep(Action::start({}));
    std::ranges::reverse(past);

    ExecutionPlan changed = equal;
    changed.steps = past;
    changed.network.inputs.at(after + 1) = other;
    AsynchronousRun run(context_, changed, 0);
    run.follow(changed);
    check_all_decide(run);
    if (!run.is_broken() && run.counts().sent < promise_) {
      ProofContext::fail_premise(
          "the task lets process 0 decide the same when one input is changed, and the proof is "
          "about tasks that do not, such as AND and XOR");
    }

    ProofResult result = explained(context_.show(changed));
    equal.most_sent = 0;
    const ArgumentView first =
        with_view_of({}, context_.view_of_other(result.argument, equal, "with equal inputs"));
    const Mark known{"those that process 0 has heard of",
                     {{0, after + 1}, {size_ - before, size_}}};
    const Mark hidden{"the changed input", {{after + 1, after + 2}}};
    ArgumentView second = with_view_of({}, {past.size(), {}, "with one input changed"});
    second.marks.push_back(hidden);
    ArgumentView reach = first;
    reach.marks = {known};
    result.argument.steps.push_back(
        {fmt::format("With the input {} everywhere, this algorithm is quiet after only {}, or {} "
                     "for each process. So process 0 decides when it has heard of {} of the {} "
                     "processes, and not of process {}.",
                     equal.network.inputs[0], counted(equal.steps.size() - size_, "message"),
                     grouped(equal.steps.size() / size_ - 1), grouped(before + after + 1),
                     grouped(size_), after + 1),
         {reach}});
    result.argument.steps.push_back(
        {fmt::format("Now give process {} the input {}, for which the task asks for another "
                     "answer, and take only the {} that process 0 has heard of. It cannot tell the "
                     "two executions apart, so it decides as before.",
                     after + 1, other, counted(past.size(), "step")),
         {second, first}});
    result.argument.steps.push_back(
        closing_step("The other steps follow, but a decision is final.", *result.shown));
    return result;
  }

  ProofResult on_equal_inputs(const ExecutionPlan& equal) {
    ProofResult result = explained(context_.show(equal));
    if (!result.shown->has_ended) {
      result.assumed = "one changed input changes what the task asks for";
    }
    result.argument.steps.push_back(closing_step(
        fmt::format("With the input {} everywhere, this algorithm sends {}.",
                    equal.network.inputs[0], counted(result.shown->run.counts.sent, "message")),
        *result.shown));
    return result;
  }

  ProofResult explained(ShownExecution shown) const {
    ProofResult result = bound_on_messages(
        std::move(shown), promise_, "an algorithm without ids, whose answer one input can change,",
        "on a ring of " + grouped(size_));
    result.argument.steps = {
        {fmt::format(
             "Give all processes the same input and the same coins, and run them in rounds. They "
             "have no ids, so all act alike: if one sends a message, all {} do.",
             grouped(size_)),
         {{0}}},
        {fmt::format("Each message that a process gets brings news from at most one process "
                     "further away. It must hear of all {} others, or else one of them could have "
                     "another input without its knowing. That makes {} times {} messages.",
                     grouped(size_ - 1), grouped(size_), grouped(size_ - 1)),
         {with_view_of({}, {result.shown->run.counts.events})}}};
    return result;
  }

  ProofContext& context_;
  const Task& task_;
  std::size_t size_;
  std::uint64_t promise_;
  std::uint64_t most_sent_;
};

}  // namespace

ProofResult anonymous_proof(ProofContext& context) {
  const std::shared_ptr<const Task>& task = context.setup_of_parts().task;
  refuse_if(!task || !task->defines(TaskFunction::at_end) || task->definition().inputs.size() < 2,
            "--proof anonymous needs a --task file with `at_end` and two or more `inputs`, such as "
            "that of AND");
  context.require_asynchronous_model();
  context.rule_out({Feature::id, Feature::weight, Feature::neighbour});
  return AnonymousProof(context).run();
}

}  // namespace ringbound
