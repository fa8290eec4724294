#pragma once

#include <string>

namespace ringbound {

// Writes a correct, commented algorithm in the language of the file's extension. Throws a file
// error if anything is there already.
void write_starter(const std::string& file);

}  // namespace ringbound
