// Matchers of the files that a run left in its working directory.
//
// A glob is relative to that directory. `*`, `?` and `[...]` work within a name, and `**` stands
// for any number of directories.
#pragma once

#include <initializer_list>
#include <string>

#include <whelk/testing/run_matchers.hpp>

namespace whelk {

// A file or directory matches the glob.
RunMatcher HasArtifact(const std::string& glob);

// At least one file matches the glob, and the content of each such file matches `content`.
RunMatcher HasArtifact(const std::string& glob, const TextMatcher& content);

// The files that match the glob have exactly these base names, in any order.
RunMatcher ArtifactsAre(const std::string& glob, std::initializer_list<std::string> names);

// Nothing matches the glob. This fails if the run wrote nothing (use LeftNoArtifacts for that), or
// if the directory that the glob searches does not exist (use a glob for the directory itself).
RunMatcher LacksArtifact(const std::string& glob);

// The working directory holds only what the test staged.
RunMatcher LeftNoArtifacts();

// No directory is empty. Fails if the run wrote nothing.
RunMatcher HasNoEmptyDirectory();

// TMPDIR is empty.
RunMatcher LeftNoTempFiles();

}  // namespace whelk
