#pragma once

#include <string>

namespace ringbound {

// Writes a correct, commented algorithm in the language of the file's extension. In C++ it always
// has handlers. Throws a file error if anything is there already.
void write_starter(const std::string& file, bool with_handlers);

}  // namespace ringbound
