// One readable error for an id that is used as a number, in place of pages of candidates.
#pragma once

#include <type_traits>

#include <ringbound/id.hpp>

namespace ringbound {

namespace abi {

template <class T>
concept IsId = std::is_same_v<T, Id>;

template <class First, class Second>
concept IdAndNumber = (IsId<First> && std::is_arithmetic_v<Second>) ||
                      (std::is_arithmetic_v<First> && IsId<Second>);

template <class First, class Second>
concept IdAndIdOrNumber = IdAndNumber<First, Second> ||(IsId<First>&& IsId<Second>);

}  // namespace abi

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are no expressions.
#define RINGBOUND_REFUSE(symbol, Operands, Result)                                               \
  template <class First, abi::Operands<First> Second>                                            \
  Result operator symbol(const First& /*first*/, const Second& /*second*/) {                     \
    static_assert(sizeof(First) == 0,                                                            \
                  "ringbound: an id is no number: compare it with another id, or read value()"); \
    return {};                                                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

RINGBOUND_REFUSE(+, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(-, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(*, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(/, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(%, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(&, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(|, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(^, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(<<, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(>>, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(+=, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(-=, IdAndIdOrNumber, int)
RINGBOUND_REFUSE(==, IdAndNumber, bool)
RINGBOUND_REFUSE(!=, IdAndNumber, bool)
RINGBOUND_REFUSE(<, IdAndNumber, bool)
RINGBOUND_REFUSE(<=, IdAndNumber, bool)
RINGBOUND_REFUSE(>, IdAndNumber, bool)
RINGBOUND_REFUSE(>=, IdAndNumber, bool)

#undef RINGBOUND_REFUSE

}  // namespace ringbound
