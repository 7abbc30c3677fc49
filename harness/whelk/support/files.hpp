// Whole-file operations that throw an Error naming the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <whelk/support/fd.hpp>

namespace whelk {

// open(2), always close-on-exec.
Fd OpenFile(const std::filesystem::path& path, int flags);

inline constexpr std::size_t kLargestInput = std::size_t{256} << 20;

// The bytes of a file, or of an open one that errors call `name`. More than `limit` are refused.
std::string ReadFile(const std::filesystem::path& path, std::size_t limit = kLargestInput);
std::string ReadToEnd(int fd, const std::string& name, std::size_t limit = kLargestInput);

// A file's start and end, `limit` bytes in all, with a line in place of the rest. Empty if there
// is no such plain file.
std::string ReadExcerpt(const std::filesystem::path& path, std::size_t limit);

// Creates or truncates a file, making its parent folders.
void WriteFile(const std::filesystem::path& path, std::string_view content);

// As WriteFile, but a reader sees the old content or the new and never a part of either. Writes
// through a link, keeps the permissions, and writes to a device or pipe directly.
void ReplaceFile(const std::filesystem::path& path, std::string_view content);

// Removes a file or a tree, read-only folders included. Never follows a link.
bool RemoveTree(const std::filesystem::path& path) noexcept;

// Whether `path` is `folder` or lies below it. Compares names only: resolve links first.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& directory);

}  // namespace whelk
