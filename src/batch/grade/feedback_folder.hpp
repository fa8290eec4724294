#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "support/descriptor.hpp"

namespace ringbound {

inline constexpr const char* grades_csv_name = "grades.csv";

// The folder that `grade` writes to. In a hidden folder inside it keeps the digest of each file
// that it has written, and what a later run can use again. Any thread may use it.
class FeedbackFolder {
 public:
  // Makes the folder. Throws a file error if it cannot, or if another run is using it.
  explicit FeedbackFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  // The digest of the file of that name, if that is as some run has written it.
  std::optional<std::string> own_digest(const std::string& name) const;
  // Whether this is the folder itself, or a file that some run has written or renamed.
  bool is_own(const std::filesystem::path& path) const;

  // A file of that name that no run has written, or that has been edited, gets another name first.
  void write(const std::string& name, std::string_view bytes);
  // Only if it is as some run has written it.
  void remove(const std::string& name);
  // The names that write() has given to other files.
  std::vector<std::string> kept() const;

  // A path in the hidden folder.
  std::filesystem::path hidden(const std::string& name) const;

 private:
  void move_aside(const std::filesystem::path& file);

  std::filesystem::path path_;
  Descriptor lock_;
  mutable std::mutex mutex_;
  std::vector<std::string> kept_;
};

// The name of a submission's page, such as "class-ada-main.py.html". It depends on that path
// alone, and differs from that of any other.
std::string page_name_of(const std::filesystem::path& file);

}  // namespace ringbound
