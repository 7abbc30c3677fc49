// Matchers of the files that a run left in its working directory.
//
// A glob is relative to that directory. `*`, `?` and `[...]` work within a name, and `**` stands
// for any number of folders.
#pragma once

#include <initializer_list>
#include <string>

#include <whelk/testing/run_matchers.hpp>

namespace whelk {

// A file or folder matches the glob.
RunMatcher HasArtifact(const std::string& glob);

// A file matches the glob, and the content of every one that does matches `content`.
RunMatcher HasArtifact(const std::string& glob, const TextMatcher& content);

// The files that match the glob have exactly these names, folders aside, in any order.
RunMatcher ArtifactsAre(const std::string& glob, std::initializer_list<std::string> names);

// Nothing matches the glob. Fails if the run wrote nothing, or if the folder that the glob looks
// in does not exist: LeftNoArtifacts says the first, and a glob for the folder itself the second.
RunMatcher LacksArtifact(const std::string& glob);

// The working directory holds only what the test staged.
RunMatcher LeftNoArtifacts();

// No folder is empty. Fails if the run wrote nothing.
RunMatcher HasNoEmptyDirectory();

// TMPDIR is empty.
RunMatcher LeftNoTempFiles();

}  // namespace whelk
