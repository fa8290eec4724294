#include "explorer/reductions/confluence.hpp"

#include <algorithm>
#include <bit>

namespace ringbound {

Confluence::Confluence(const Search& search)
    : search_(search),
      steps_(search.steps),
      contracts_(search.contracts != nullptr ? *search.contracts : own_contracts_) {
  for (std::size_t index = 0; index < search.ring.size(); ++index) {
    parts_.push_back({.history = {steps_.fresh_local(search.ring, position_at(index))}});
  }
}

bool Confluence::stands_for_all(std::span<const Step> execution) {
  execution_ = execution;
  contracts_.forget_if_too_many();
  if (search_.ring.channels == Channels::unordered) {
    return holds_with(Channels::unordered);
  }
  Channels& assumed = contracts_.last_assumed;
  if (holds_with(assumed)) {
    return true;
  }
  assumed = assumed == Channels::fifo ? Channels::unordered : Channels::fifo;
  return holds_with(assumed);
}

bool Confluence::holds_with(Channels assumed) {
  do {
    if (!find_contracts(assumed) || !settle_needs(assumed)) {
      return false;
    }
  } while (!passes_the_rest());
  for (std::size_t index = 0; steps_.is_logging() && index < parts_.size(); ++index) {
    if (parts_[index].contract->ports_matter) {
      steps_.note_ports_matter_at(position_at(index));
    }
  }
  return true;
}

bool Confluence::find_contracts(Channels assumed) {
  constexpr std::size_t bits = std::numeric_limits<Set>::digits;
  constexpr std::size_t most_words = 1 << 25;
  left_out_.clear();
  for (Part& part : parts_) {
    part.history.triggers.clear();
    part.history.leaves.clear();
    part.inputs.clear();
    part.outputs = 0;
  }
  for (std::uint32_t place = 0; place < execution_.size(); ++place) {
    const Step& step = execution_[place];
    if (assumed == Channels::unordered && step.keeps_state && step.trigger != Trigger::start &&
        !contracts_.has_differed(step.leaf)) {
      left_out_.push_back(place);
      continue;
    }
    Part& part = parts_[step.process];
    part.history.triggers.push_back(step.trigger);
    part.history.leaves.push_back(step.leaf);
    part.inputs.push_back(place);
    part.outputs += step.sent;
  }
  std::size_t used = 0;
  for (Part& part : parts_) {
    if (std::max(part.inputs.size(), part.outputs) > Contract::most_members) {
      return false;
    }
    part.contract = &contracts_.of(steps_, part.history, assumed);
    used += used % bits + part.outputs > bits ? bits - used % bits : 0;
    part.word = used / bits;
    part.shift = used % bits;
    used += part.outputs;
  }
  width_ = used / bits + 1;
  if (width_ * (used + 1) > most_words) {
    return false;
  }
  pasts_.resize(width_ * (used + 1));
  return true;
}

bool Confluence::settle_needs(Channels assumed) {
  for (bool is_settled = false; !is_settled;) {
    weaken_needs();
    is_settled = true;
    for (Part& part : parts_) {
      if (part.contract->status == Contract::Status::unchecked) {
        contracts_.check(steps_, part.history, assumed, *part.contract);
        is_settled = false;
      }
      if (part.contract->status == Contract::Status::broken) {
        return false;
      }
    }
  }
  return true;
}

// The causes of an output have come before it in this execution, so one pass finds all the pasts.
void Confluence::weaken_needs() {
  const std::size_t width = width_;
  std::ranges::fill(pasts_, 0);
  past_of_.assign(execution_.size(), 0);
  done_.assign(parts_.size(), {});
  auto next_message = past_of_.begin() + std::ssize(parts_);
  Set* past = pasts_.data();
  for (std::uint32_t place = 0; place < execution_.size(); ++place) {
    const Step& step = execution_[place];
    const Part& part = parts_[step.process];
    auto& [inputs, outputs] = done_[step.process];
    if (inputs == part.inputs.size() || part.inputs[inputs] != place) {
      next_message = std::fill_n(next_message, step.sent, past_of_[place]);
      continue;
    }
    part.contract->need_no_more_than(inputs++, pasts_[past_of_[place] + part.word] >> part.shift);
    for (std::uint32_t sent = 0; sent < step.sent; ++sent) {
      const Contract::Output& output = part.contract->outputs[outputs++];
      past += width;
      past[part.word] = output.companions << part.shift;
      for (Set causes = output.causes; causes != 0; causes &= causes - 1) {
        const Set* earlier = &pasts_[past_of_[part.inputs[std::countr_zero(causes)]]];
        std::transform(past, past + width, earlier, past, std::bit_or());
      }
      *next_message++ = past - pasts_.data();
    }
  }
}

bool Confluence::passes_the_rest() {
  bool all_pass = true;
  for (const std::uint32_t place : left_out_) {
    const Step& step = execution_[place];
    const Contracts::Passing passing =
        contracts_.passing(steps_, *parts_[step.process].contract, step.trigger, step.leaf);
    if (passing == Contracts::Passing::same_unless_mirrored) {
      steps_.note_ports_matter_at(position_at(step.process));
    }
    all_pass = all_pass && passing != Contracts::Passing::differs;
  }
  return all_pass;
}

}  // namespace ringbound
