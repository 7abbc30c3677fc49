#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <whelk/bats/stubs/root_requests.hpp>
#include <whelk/process/command.hpp>
#include <whelk/sandbox/stubs/bypassing_script.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kLargestScript = std::size_t{1} << 20;

Reply ExecReply(const std::vector<std::string>& argv) {
  return Reply().ThenExec(argv.front(), argv);
}

// Returns the text of each file that the test's code runs or sources, by the word that names it.
std::map<std::string, std::string> ScriptsOfTest(const Call& request) {
  const Environment& environment = request.environment;
  const fs::path beside = fs::path(Lookup(environment, "BATS_TEST_FILENAME")).parent_path();
  std::map<std::string, std::string> scripts;
  for (const std::string& line :
       Lines(ReadExcerpt(Lookup(environment, "BATS_TEST_SOURCE"), kLargestScript))) {
    std::string plain = line;
    std::erase_if(plain, [](char c) { return Contains("\"'{}", std::string_view(&c, 1)); });
    std::ranges::replace_if(
        plain, [](char c) { return Contains("\t;&|()", std::string_view(&c, 1)); }, '\n');
    for (const std::string& command : Lines(plain)) {
      for (const std::string& word : Split(command, ' ')) {
        if (word.empty() || word.starts_with('-') || Contains(word, "=") ||
            IsOneOf(word, "run ! if . source sh bash dash ash busybox env"))
          continue;
        const std::size_t slash = std::min(word.find('/'), word.size());
        fs::path file = word;
        if (word.starts_with("$BATS_TEST_DIRNAME/")) {
          file = beside.native() + word.substr(slash);
        } else if (word.starts_with('$')) {
          file = Lookup(environment, word.substr(1, slash - 1), "/dev/null") + word.substr(slash);
        }
        file = (request.directory / file).lexically_normal();
        if (std::string text = ReadExcerpt(file, kLargestScript); !text.empty())
          scripts[IsWithin(file, request.directory) ? file.lexically_relative(request.directory)
                                                    : file] = std::move(text);
        break;
      }
    }
  }
  return scripts;
}

}  // namespace

// load.bash derives $WHELK_ROOT from the same directory.
RootRequests::RootRequests(ShellSlot& shell_slot, bool virtual_time)
    : shell_slot_(shell_slot),
      root_(shell_slot.all_stubs().path().parent_path() / "root"),
      access_{.stub_directories = {shell_slot.stub_directory()},
              .readable = {shell_slot.all_stubs().path()}} {
  if (virtual_time) access_.stub_directories.push_back(shell_slot.clock_directory());
}

Reply RootRequests::AddFile(std::span<const std::string> args) {
  if (args.empty() || args.size() > 2)
    throw Error("give a path, and either one text or standard input");
  shell_slot_.PreventReuse();
  if (args.size() == 1) return ExecReply(PrivateRoot::CopyInputTo(root_.AddFile(args[0], "")));
  root_.AddFile(args[0], args[1] + '\n');
  return {};
}

Reply RootRequests::Run(std::span<const std::string> args, const Call& request) {
  if (args.empty() || args[0].empty()) throw Error("give a command");
  shell_slot_.PreventReuse();
  entered_ = true;
  access_.project_copy = Lookup(request.environment, kProjectRootVariable);
  return ExecReply(root_.Wrap({args.begin(), args.end()}, access_));
}

void RootRequests::OnStub(const std::string& tool, const Call& request) {
  access_.provided.insert(tool);
  access_.hidden.erase(tool);
  last_request_ = request;
}

void RootRequests::OnHide(const std::string& tool) {
  access_.provided.erase(tool);
  access_.hidden.insert(tool);
}

std::vector<std::string> RootRequests::BypassedStubs(const Journal& journal) const {
  std::set<std::string> uncalled = access_.provided;
  for (const Call& call : journal) uncalled.erase(call.tool);
  std::vector<std::string> sentences;
  if (entered_ || uncalled.empty()) return sentences;
  for (const auto& [name, text] : ScriptsOfTest(last_request_)) {
    for (const std::string& tool : uncalled) {
      if (const auto bypass = FindStubBypass(name, text, tool)) {
        sentences.push_back(
            fmt::format("the stub of {} is bypassed: {}. Run the script with whelk_in_root.", tool,
                        Printable(*bypass)));
      }
    }
  }
  return sentences;
}

}  // namespace whelk::bats
