// The one header that an algorithm includes.
//
// An algorithm is a struct that holds one process's state. It has a type `Message`, lists its
// fields in RINGBOUND_FIELDS, and defines these handlers, each of which is one atomic step:
//
//   void start(Node<Message>& node);
//   void receive(Node<Message>& node, Port from, const Message& message);
//   void wake(Node<Message>& node);  // optional: runs in place of start if a message comes first
//   void tick(Node<Message>& node);  // optional: runs when an alarm is due; synchronous only
//   void timeout(Node<Message>& node);  // optional: runs when the timer fires; asynchronous only
//
// A handler must be a function of the fields, its arguments and what `node` tells it. The file
// ends with RINGBOUND_ALGORITHM(TheStruct).
#pragma once

// What fields are made of, and std::max.
#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include <ringbound/abi/adapter.hpp>
#include <ringbound/abi/id_bytes.hpp>
#include <ringbound/abi/id_misuse.hpp>
#include <ringbound/fields.hpp>
#include <ringbound/growing_int.hpp>
#include <ringbound/id.hpp>
#include <ringbound/node.hpp>

// The number in the name rises with every change to the layout of the types in abi/.
#ifndef RINGBOUND_ENTRY
#define RINGBOUND_ENTRY ringbound_algorithm_v4
#endif

#define RINGBOUND_ALGORITHM(Type)                                                      \
  extern "C" __attribute__((visibility("default"))) const ::ringbound::abi::Algorithm* \
  RINGBOUND_ENTRY() {                                                                  \
    return ::ringbound::abi::adapt<Type>();                                            \
  }
