// What Moodle and Canvas give an instructor: archives, and names that say whose a file is. The
// files are laid out again as the students had them, so that one can import another.
#pragma once

#include <map>

#include "batch/grade/submissions.hpp"
#include "support/limits.hpp"

namespace ringbound {

class Downloads {
 public:
  // It keeps its files under `place`, at paths that are the same in every run.
  Downloads(std::filesystem::path place, const Limits& limits)
      : place_(std::move(place)), limits_(limits) {}

  // Puts the files of each archive in its place, and fills in the students. An archive that is
  // refused stays, with the cause as its fault.
  std::vector<Submission> open(std::vector<Submission> files);

  // The path as it was handed in, such as class.zip/ada/main.py.
  std::string shown(const std::string& path) const;
  // The same for each mention of the file in a text.
  std::string with_file_shown(std::string text, const std::string& file) const;

 private:
  struct Room {
    std::uint64_t bytes = 256 << 20;
    std::uint64_t files = 20'000;
  };

  void add(Submission file, Room& room, int depth, std::vector<Submission>& opened);
  // Returns the folder that holds its files. Throws a file error.
  std::filesystem::path unpack(const std::string& archive, Room& room);
  void name_students(std::vector<Submission>& files);

  std::filesystem::path place_;
  const Limits& limits_;
  std::map<std::filesystem::path, std::filesystem::path> origins_;
};

}  // namespace ringbound
