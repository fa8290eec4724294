#pragma once

#include <filesystem>
#include <utility>
#include <vector>

namespace ringbound {

class FileWatch {
 public:
  explicit FileWatch(std::vector<std::filesystem::path> files)
      : files_(std::move(files)), reported_(stamps()), last_(reported_) {}

  const std::vector<std::filesystem::path>& files() const { return files_; }

  // True once for each change, when the files have been still since the call before: an editor may
  // take several writes to save one.
  bool has_changed() {
    const Stamps before = std::exchange(last_, stamps());
    return last_ == before && std::exchange(reported_, last_) != last_;
  }

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  Stamps stamps() const {
    Stamps all;
    for (const std::filesystem::path& file : files_) {
      std::error_code missing;
      all.emplace_back(last_write_time(file, missing), file_size(file, missing));
    }
    return all;
  }

  std::vector<std::filesystem::path> files_;
  Stamps reported_;
  Stamps last_;
};

}  // namespace ringbound
