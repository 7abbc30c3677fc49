#include <fmt/core.h>

#include <whelk/sandbox/socket_address.hpp>
#include <whelk/sandbox/stub_folder.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

void CheckToolName(const std::string& tool) {
  if (tool.empty() || tool.starts_with('.') || Contains(tool, "/")) {
    throw Error(fmt::format("'{}' is no name for a tool on PATH; give a bare name", tool));
  }
}

}  // namespace

StubFolder::StubFolder(fs::path path)
    : path_(std::move(path)),
      listener_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  if (Contains(path_.native(), ":")) {
    throw Error(fmt::format(
        "{} cannot go on PATH, as it holds a colon; set TMPDIR to another place", path_.string()));
  }
  fs::create_directories(path_);
  if (::bind(listener_.get(), SocketAddress(path_).get(), SocketAddress::kSize) != 0 ||
      ::listen(listener_.get(), SOMAXCONN) != 0) {
    throw SystemError("cannot listen for stub calls in " + path_.string());
  }
}

void StubFolder::Stub(const std::string& tool, Entry entry) {
  if (!stubs_.contains(tool)) Link(tool, HelperPath("shim"));
  stubs_[tool] = std::move(entry);
}

void StubFolder::Link(const std::string& tool, const fs::path& program) {
  CheckToolName(tool);
  const fs::path link = path_ / tool;
  if (::symlink(program.c_str(), link.c_str()) == 0) return;
  Remove(tool);
  fs::create_symlink(program, link);
}

void StubFolder::Remove(const std::string& tool) {
  CheckToolName(tool);
  fs::remove(path_ / tool);
  stubs_.erase(tool);
}

const StubFolder::Entry* StubFolder::Find(std::string_view tool) const {
  const auto found = stubs_.find(tool);
  return found == stubs_.end() ? nullptr : &found->second;
}

}  // namespace whelk
