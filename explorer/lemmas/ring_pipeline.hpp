// Checks a sequence of rings on all cores, with the result that one thread would get.
#pragma once

#include <tbb/parallel_pipeline.h>

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "model/recording.hpp"
#include "support/limits.hpp"

namespace ringbound {

// A lemma has these members:
//
//   using Finding = ...;               with `bool is_final() const`: whether it ends the check
//   std::optional<Ring> next_ring();
//   Finding check(const Ring&, std::uint64_t index, Recording*) const;    on any thread
//   void accept(Finding);              in the order of the rings, up to the first that is final
//
// The sink gets the execution of the ring that ends the check or, if none does, of the first.
template <class Lemma>
class RingPipeline {
 public:
  RingPipeline(Lemma& lemma, Limits& limits, EventSink* sink)
      : lemma_(lemma), limits_(limits), sink_(sink) {}

  void run() {
    limits_.count_work_in("rings");
    // The first batch is checked on this thread alone, since threads would race for an algorithm's
    // hidden state.
    accept(check(next_batch()));
    run_in_parallel();
    if (shown_ && shown_->has_begun()) {
      shown_->play_to(*sink_);
    }
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  struct Job {
    Ring ring;
    std::uint64_t index = 0;
    typename Lemma::Finding finding = {};
    std::exception_ptr failure = {};
    std::shared_ptr<Recording> recording = {};

    bool is_final() const { return failure || finding.is_final(); }
  };
  using Batch = std::vector<Job>;

  void run_in_parallel() {
    const auto produce = [this](tbb::flow_control& control) {
      Batch batch = has_ended_ ? Batch() : next_batch();
      if (batch.empty()) {
        control.stop();
      }
      return batch;
    };
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(
        4 * limits_.threads,
        tbb::make_filter<void, Batch>(Mode::serial_in_order, produce) &
            tbb::make_filter<Batch, Batch>(
                Mode::parallel, [this](Batch batch) { return check(std::move(batch)); }) &
            tbb::make_filter<Batch, void>(Mode::serial_in_order,
                                          [this](Batch batch) { accept(std::move(batch)); }));
  }

  Batch next_batch() {
    constexpr std::size_t batch_size = 64;
    Batch batch;
    while (batch.size() < batch_size) {
      std::optional<Ring> ring = lemma_.next_ring();
      if (!ring) {
        break;
      }
      batch.push_back({std::move(*ring), rings_++});
    }
    return batch;
  }

  Batch check(Batch batch) const {
    for (Job& job : batch) {
      if (has_ended_) {
        break;
      }
      job.recording = sink_ != nullptr ? std::make_shared<Recording>() : nullptr;
      try {
        job.finding = lemma_.check(job.ring, job.index, job.recording.get());
      } catch (...) {
        job.failure = std::current_exception();
      }
      if (job.is_final()) {
        break;
      }
      if (job.index != 0) {
        job.recording.reset();
      }
    }
    return batch;
  }

  void accept(Batch batch) {
    for (Job& job : batch) {
      if (has_ended_) {
        return;
      }
      has_ended_ = job.is_final();
      failure_ = job.failure;
      if (job.recording) {
        shown_ = std::move(job.recording);
      }
      if (!failure_) {
        lemma_.accept(std::move(job.finding));
      }
    }
    limits_.add_work(batch.size());
  }

  Lemma& lemma_;
  Limits& limits_;
  EventSink* sink_;
  std::uint64_t rings_ = 0;
  std::atomic<bool> has_ended_ = false;
  std::exception_ptr failure_;
  std::shared_ptr<Recording> shown_;
};

}  // namespace ringbound
