// A folder for PATH: stubs, links to real tools, and the socket that the stubs call.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <whelk/sandbox/reply.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

class StubFolder {
 public:
  struct Entry {
    Responder responder;
    bool reads_stdin = false;
  };

  // Makes the folder.
  explicit StubFolder(std::filesystem::path path);

  // Each replaces what the folder held under that name.
  void Stub(const std::string& tool, Entry entry);
  void Link(const std::string& tool, const std::filesystem::path& program);
  void Remove(const std::string& tool);

  // Null unless `tool` is a stub.
  const Entry* Find(std::string_view tool) const;

  const std::filesystem::path& path() const { return path_; }
  int listener() const { return listener_.get(); }

 private:
  std::filesystem::path path_;
  Fd listener_;
  std::map<std::string, Entry, std::less<>> stubs_;
};

}  // namespace whelk
