#include <utility>

#include <whelk/bats/exec/translated_files.hpp>
#include <whelk/support/files.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;

TranslatedFiles::TranslatedFiles(fs::path directory, std::string marker)
    : directory_(std::move(directory)), marker_(std::move(marker)) {}

fs::path TranslatedFiles::Translate(const fs::path& path) {
  std::string content = ReadFile(path);
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].file->path() == path && contents_[i] == content) return entries_[i].source;
  }
  const std::size_t script = entries_.size() + 1;
  const Entry entry{std::make_shared<TestFile>(path, content),
                    directory_ / (std::to_string(script) + ".src")};
  fs::create_directories(directory_);
  // A TestFile has no carriage returns, which a helper may need.
  WriteFile(entry.source, content.find('\r') != std::string::npos
                              ? content
                              : entry.file->RenderHelper({Dialect::kPosix, script, marker_}));
  entries_.push_back(entry);
  contents_.push_back(std::move(content));
  return entry.source;
}

std::vector<TranslatedFiles::Entry> TranslatedFiles::entries() const {
  const std::scoped_lock lock(mutex_);
  return entries_;
}

}  // namespace whelk::bats
