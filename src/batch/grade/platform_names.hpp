// The names that learning platforms give to what students hand in.
//
//   Moodle   NAME_NUMBER_assignsubmission_file/FILE, with a `_` after `file` in some versions, or
//            flat as NAME_NUMBER_assignsubmission_file_FILE. The default team has no number.
//   Canvas   name_[LATE_]USER_ATTACHMENT_FILE. When marking is anonymous, there is no name, and
//            USER is anon_CODE.
#pragma once

#include "batch/grade/submissions.hpp"

namespace ringbound {

struct PlatformName {
  Student student;
  std::string own_name;  // What the student has called the file, if the platform has changed that.
};

// For each path, by the outermost part of it that has such a name.
std::vector<std::optional<PlatformName>> platform_names(
    const std::vector<std::filesystem::path>& paths);

}  // namespace ringbound
