#include <fcntl.h>
#include <sys/stat.h>

#include <whelk/bats/exec/shell_slot.hpp>
#include <whelk/sandbox/coreutils/standard_stubs.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

// The pipe is also opened for writing, so that neither side blocks in open(2) or sees end of file.
Fd MakeFifo(const std::string& path) {
  if (::mkfifo(path.c_str(), S_IRUSR | S_IWUSR) != 0)
    throw SystemError("cannot create the named pipe " + path);
  return OpenFile(path, O_RDWR | O_NONBLOCK);
}

}  // namespace

ShellSlot::ShellSlot(const fs::path& directory)
    : all_stubs_(directory / "stubs"),
      channel_path_(directory / "channel"),
      channel_(MakeFifo(channel_path_)),
      resume_(MakeFifo(channel_path_.string() + ".resume")),
      printed_(MakeFifo(channel_path_.string() + ".printed")) {
  MakeFifo(channel_path_.string() + ".scratch");
}

void ShellSlot::Resume() const { WriteAll(resume_.get(), "0\n"); }

void ShellSlot::ConfirmPrinted() const { WriteAll(printed_.get(), "\n"); }

void ShellSlot::AddClock() {
  if (all_stubs_.Find("sleep") != nullptr) return;
  for (const auto& [name, responder] : ClockStubs(all_stubs_.clock()))
    LinkFrom(clock_directory(), name, {responder});
}

void ShellSlot::AddStub(const std::string& tool, const StubDirectory::Entry& stub) {
  PreventReuse();
  LinkFrom(stub_directory(), tool, stub);
}

void ShellSlot::RemoveStub(const std::string& tool) const { fs::remove(stub_directory() / tool); }

void ShellSlot::LinkFrom(const fs::path& directory, const std::string& tool,
                         const StubDirectory::Entry& stub) {
  all_stubs_.Stub(tool, stub);
  fs::create_directory(directory);
  if (!fs::is_symlink(directory / tool))
    fs::create_symlink(all_stubs_.path() / tool, directory / tool);
}

}  // namespace whelk::bats
