// Keeps a shared object off the program's standard input and output.
#pragma once

namespace ringbound::native {

// From here on standard input is empty, and all that is printed goes to standard error. What users'
// code prints is counted, and dropped in a repeated step. Call it again after an escape from such
// code, which may have left a stream locked.
void divert_streams();

// Whether a shared object has been loaded.
bool streams_are_diverted();

// Whether what a stream with this buffer is given goes to standard error, and nowhere else.
bool is_only_printed(const void* buffer);

}  // namespace ringbound::native
