// Whole-file operations that throw an Error naming the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <whelk/support/fd.hpp>

namespace whelk {

// Calls open(2), always with O_CLOEXEC.
Fd OpenFile(const std::filesystem::path& path, int flags);

inline constexpr std::size_t kLargestInput = std::size_t{256} << 20;

// These read a whole file, or an open descriptor that errors call `name`. Both throw if there are
// more than `limit` bytes.
std::string ReadFile(const std::filesystem::path& path, std::size_t limit = kLargestInput);
std::string ReadToEnd(int fd, const std::string& name, std::size_t limit = kLargestInput);

// Returns the start and end of a file, `limit` bytes in all, with a note in place of the middle.
// The result is empty if `path` is not a regular file.
std::string ReadExcerpt(const std::filesystem::path& path, std::size_t limit);

// Creates or truncates a file, making its parent directories.
void WriteFile(const std::filesystem::path& path, std::string_view content);

// Like WriteFile, but atomic: a reader sees either the old content or the new content. Writes
// through a symlink, keeps the permissions, and writes directly to a device or pipe.
void ReplaceFile(const std::filesystem::path& path, std::string_view content);

// Removes a file or a tree, read-only directories included. Never follows a symlink.
bool RemoveTree(const std::filesystem::path& path) noexcept;

// Resolves every symlink. The result is empty if there is no such file. This function is inline
// because the helper programs use it too.
inline std::filesystem::path RealPath(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::canonical(path, missing);
}

// Whether `path` is `directory` or is below it. Only names are compared, so resolve symlinks first.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& directory);

}  // namespace whelk
