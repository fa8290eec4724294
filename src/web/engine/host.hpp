// The JavaScript round the engine, in worker/engine.js. Bytes pass through one place there: either
// side gives them, and the other is told their size and takes them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ringbound::host {

void give(std::string_view bytes);
std::string take(std::size_t size);

void show_progress(double work, const char* unit);
double memory_bytes();

// The request is given first. These return the size of the bytes that Python has given in return,
// or -1 if its process has ended. `process` is any number that no living one has.
int start_python(int process, double timeout);
int call_python(int process, double timeout);
void end_python(int process);
// Of the process that has just ended: what it has said last, and how it has ended.
std::string last_words();
std::string ending();

}  // namespace ringbound::host
