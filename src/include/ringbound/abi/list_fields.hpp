// For a file that has failed to compile: each list of fields becomes an enum, so that the loader
// can compare it with its struct in the debugging information.
#pragma once

#include <ringbound/algorithm.hpp>

#undef RINGBOUND_FIELDS
#define RINGBOUND_FIELDS(...)                                           \
  friend struct ::ringbound::abi::Fields;                               \
  enum class RingboundListed { ringbound_first, __VA_ARGS__ };          \
  static_assert(RingboundListed::ringbound_first == RingboundListed{}); \
  void ringbound_mention(RingboundListed) const {}                      \
  void ringbound_fields(::ringbound::abi::FieldWriter&) const {}
