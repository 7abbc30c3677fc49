#include <unistd.h>

#include <map>

#include <whelk/process/command.hpp>
#include <whelk/sandbox/standard_stubs.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/user_tools.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// The first of each name.
std::map<std::string, fs::path> ProgramsOnPath() {
  std::map<std::string, fs::path> programs;
  for (const std::string& folder :
       Split(Lookup(CurrentEnvironment(), "PATH", "/usr/bin:/bin"), ':')) {
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(fs::current_path() / folder, unreadable)) {
      const std::string name = entry.path().filename();
      if (name.starts_with('.') || StartsScripts(name) || programs.contains(name)) continue;
      if (entry.is_regular_file(unreadable) && ::access(entry.path().c_str(), X_OK) == 0) {
        programs[name] = entry;
      }
    }
  }
  return programs;
}

}  // namespace

UserTools::UserTools() {
  static const std::map<std::string, fs::path> kPrograms = ProgramsOnPath();
  const std::map<std::string, Responder> clock{
      {"sleep", SleepStub}, {"date", DateStub}, {"timeout", TimeoutStub}};
  for (const auto& [name, program] : kPrograms) {
    const bool is_clock = clock.contains(name) && ReadExcerpt(program, 1024).starts_with("\177ELF");
    stubs_.Stub(name, {is_clock ? clock.at(name) : HandOnTo(program)});
  }
}

// An old time, since a change within the same tick of the kernel's clock would not show.
void UserTools::Mark() {
  marked_ = fs::file_time_type::clock::now() - std::chrono::hours(1);
  fs::last_write_time(stubs_.path(), marked_);
  marked_ = fs::last_write_time(stubs_.path());
}

bool UserTools::WasChanged() const {
  std::error_code gone;
  return fs::last_write_time(stubs_.path(), gone) != marked_;
}

}  // namespace whelk
