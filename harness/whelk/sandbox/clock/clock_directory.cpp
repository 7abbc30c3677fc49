#include <sys/mman.h>

#include <whelk/process/command.hpp>
#include <whelk/sandbox/clock/clock_directory.hpp>
#include <whelk/sandbox/stubs/socket_address.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

static_assert(std::string_view(clock_wire::kSocketFile) == kSocketName);

// Returns the entry that each of the loader's lists needs. See clock_wire::kLibrary.
Environment LoaderEntries() {
  const fs::path library = HelperPath(clock_wire::kLibrary);
  if (!Contains(library.native(), " ")) return {{"LD_PRELOAD", library}};
  return {{"LD_PRELOAD", library.filename()}, {"LD_LIBRARY_PATH", library.parent_path()}};
}

bool ListsEntry(const std::string& list, const std::string& entry) {
  return Contains(':' + ReplaceAll(list, " ", ":") + ':', ':' + ReplaceAll(entry, " ", ":") + ':');
}

std::shared_ptr<clock_wire::SharedTime> MapTimeFile(const fs::path& path) {
  constexpr std::size_t kSize = sizeof(clock_wire::SharedTime);
  WriteFile(path, std::string(kSize, '\0'));
  void* memory =
      ::mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_SHARED, OpenFile(path, O_RDWR).get(), 0);
  if (memory == MAP_FAILED) throw SystemError("cannot map the clock's file " + path.string());
  return {static_cast<clock_wire::SharedTime*>(memory),
          [](void* mapped) { ::munmap(mapped, kSize); }};
}

}  // namespace

ClockDirectory::ClockDirectory(fs::path path)
    : path_(std::move(path)),
      shared_time_(MapTimeFile(path_ / clock_wire::kTimeFile)),
      listener_(::socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  if (::bind(listener_.get(), SocketAddress(path_).get(), SocketAddress::kSize) != 0 ||
      ::listen(listener_.get(), SOMAXCONN) != 0) {
    throw SystemError("cannot listen for sleeping programs in " + path_.string());
  }
}

void PreloadClock(const fs::path& directory, Environment& environment) {
  if (Lookup(environment, clock_wire::kVariable) == clock_wire::kOff) return;
  environment[clock_wire::kVariable] = directory;
  for (const auto& [variable, entry] : LoaderEntries()) {
    std::string& list = environment[variable];
    if (!ListsEntry(list, entry)) list += (list.empty() ? "" : ":") + entry;
  }
}

void RemoveClockPreload(Environment& environment) {
  if (!PreloadsClock(environment)) return;
  environment.erase(clock_wire::kVariable);
  for (const auto& [variable, entry] : LoaderEntries()) {
    std::vector<std::string> list = Split(environment[variable], ':');
    std::erase(list, entry);
    environment[variable] = Join(list, ":");
    if (list.empty()) environment.erase(variable);
  }
}

bool PreloadsClock(const Environment& environment) {
  return Lookup(environment, clock_wire::kVariable).starts_with('/') &&
         Contains(Lookup(environment, "LD_PRELOAD"), clock_wire::kLibrary);
}

}  // namespace whelk
