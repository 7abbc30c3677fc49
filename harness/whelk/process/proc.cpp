#include <dirent.h>
#include <fcntl.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include <whelk/process/proc.hpp>
#include <whelk/support/fd.hpp>

namespace whelk::proc {
namespace {

std::vector<pid_t> Numbers(const char* text) {
  std::vector<pid_t> numbers;
  for (char* end = nullptr;; text = end) {
    const auto number = static_cast<pid_t>(std::strtol(text, &end, 10));
    if (end == text) return numbers;
    numbers.push_back(number);
  }
}

std::vector<pid_t> NumberedEntries(const std::string& path) {
  std::vector<pid_t> numbers;
  if (DIR* directory = ::opendir(path.c_str())) {
    while (const dirent* entry = ::readdir(directory)) {
      for (const pid_t number : Numbers(entry->d_name)) numbers.push_back(number);
    }
    ::closedir(directory);
  }
  return numbers;
}

bool KernelListsChildren() {
  static const bool kListsChildren = ::access("/proc/thread-self/children", R_OK) == 0;
  return kListsChildren;
}

}  // namespace

std::string Read(pid_t pid, std::string_view name) {
  const std::string path = ("/proc/" + std::to_string(pid) + "/").append(name);
  const Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  if (fd) ReadAll(fd.get(), content);
  return content;
}

std::string_view Field(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + label.size());
  return text.substr(0, text.find('\n'));
}

std::optional<Stat> ReadStat(pid_t pid) {
  // The format is "PID (NAME) STATE PARENT GROUP ...", where NAME may contain any character.
  const std::string line = Read(pid, "stat");
  const std::size_t name_end = line.rfind(") ");
  if (name_end == std::string::npos) return std::nullopt;
  const std::vector<pid_t> numbers = Numbers(line.substr(name_end + 3, 32).c_str());
  if (numbers.size() < 2) return std::nullopt;
  return Stat{.state = line[name_end + 2], .parent = numbers[0], .group = numbers[1]};
}

std::vector<pid_t> Threads(pid_t pid) {
  return NumberedEntries("/proc/" + std::to_string(pid) + "/task");
}

std::vector<pid_t> Children(pid_t thread) {
  if (KernelListsChildren()) {
    return Numbers(Read(thread, "task/" + std::to_string(thread) + "/children").c_str());
  }
  std::vector<pid_t> children = NumberedEntries("/proc");
  std::erase_if(children,
                [&](pid_t pid) { return ReadStat(pid).value_or(Stat{}).parent != thread; });
  return children;
}

std::vector<pid_t> Descendants(pid_t root, std::size_t max_count) {
  // If the kernel does not list children, one pass over all processes finds the whole tree.
  std::map<pid_t, std::vector<pid_t>> children;
  if (!KernelListsChildren()) {
    for (const pid_t pid : NumberedEntries("/proc")) {
      children[ReadStat(pid).value_or(Stat{}).parent].push_back(pid);
    }
  }
  std::vector<pid_t> found{root};
  for (std::size_t next = 0; next < found.size() && found.size() <= max_count; ++next) {
    if (!KernelListsChildren()) {
      for (const pid_t child : std::exchange(children[found[next]], {})) found.push_back(child);
      continue;
    }
    for (const pid_t thread : Threads(found[next])) {
      for (const pid_t child : Children(thread)) found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

std::string CommandLine(pid_t pid) {
  std::string line = Read(pid, "cmdline");
  // A program that shortens its title fills the rest with null bytes.
  line.resize(line.find_last_not_of('\0') + 1);
  std::ranges::replace(line, '\0', ' ');
  return line;
}

std::vector<pid_t> Ancestry(pid_t pid) {
  std::vector<pid_t> ancestry;
  for (; pid > 1 && pid != ::getpid(); pid = ReadStat(pid).value_or(Stat{}).parent) {
    ancestry.insert(ancestry.begin(), pid);
  }
  return ancestry;
}

}  // namespace whelk::proc
