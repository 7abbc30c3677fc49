#include <fcntl.h>

#include <algorithm>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <whelk/mocks/talosctl/talosconfig.hpp>
#include <whelk/process/command.hpp>
#include <whelk/sandbox/stubs/caller_path.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

namespace fs = std::filesystem;

// The mock runs unconfined in the test's process, so it must check where it writes. A script may
// have changed directory, so the call's directory is used only if the sandbox's directory is
// unknown.
bool IsInSandbox(const Call& call, const fs::path& file) {
  const std::vector<std::string> directories = {
      Lookup(call.environment, "WHELK_ARTIFACTS", call.directory.string()),
      Lookup(call.environment, "HOME"), Lookup(call.environment, "TMPDIR")};
  return std::ranges::any_of(directories, [&](const fs::path& directory) {
    std::error_code error;
    const fs::path real = fs::canonical(directory, error);
    return !error && directory.is_absolute() && real != real.root_path() && IsWithin(file, real);
  });
}

void CreateEmptyConfig(const Call& call, const fs::path& path) {
  std::error_code error;
  const fs::path file = fs::weakly_canonical(path, error);
  if (error || !IsInSandbox(call, file)) return;
  fs::create_directories(file.parent_path(), error);
  const Fd fd(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!fd || !WriteAll(fd.get(), "context: \"\"\ncontexts: {}\n")) throw SystemError(file.string());
}

// Throws go-yaml's error for a value of the wrong kind.
// `wanted` is the Go type that talosctl expects.
[[noreturn]] void ThrowWrongType(const YAML::Node& node, std::string_view wanted) {
  std::string found = node.IsMap() ? "!!map" : "!!seq";
  if (node.IsScalar()) {
    constexpr std::size_t kLongest = 10;
    const std::string& text = node.Scalar();
    const bool number = node.Tag() == "?" && ParseNumber<std::int64_t>(text);
    found = fmt::format("!!{} `{}`", number ? "int" : "str",
                        text.size() > kLongest ? text.substr(0, kLongest - 3) + "..." : text);
  }
  throw Error(fmt::format("yaml: unmarshal errors:\n  line {}: cannot unmarshal {} into {}",
                          node.Mark().line + 1, found, wanted));
}

// These functions treat a null value, or an absent key, as empty.

std::string TextOf(const YAML::Node& node) {
  if (!node.IsNull() && !node.IsScalar()) ThrowWrongType(node, "string");
  return node.IsNull() ? "" : node.Scalar();
}

std::vector<std::string> ListOf(const YAML::Node& node) {
  if (!node.IsNull() && !node.IsSequence()) ThrowWrongType(node, "[]string");
  std::vector<std::string> items;
  for (const YAML::Node& item : node) {
    if (!item.IsNull()) items.push_back(TextOf(item));
  }
  return items;
}

// Returns a mapping's own members plus those of its merge key, which yaml-cpp does not resolve.
std::map<std::string, YAML::Node> MembersOf(const YAML::Node& node, std::string_view wanted,
                                            const std::vector<YAML::Node>& merging = {}) {
  if (!node.IsNull() && !node.IsMap()) ThrowWrongType(node, wanted);
  if (std::ranges::any_of(merging, [&](const YAML::Node& outer) { return outer.is(node); })) {
    throw Error("yaml: an anchor's value contains itself");
  }
  std::map<std::string, YAML::Node> members;
  std::map<std::string, int> lines;
  for (const auto& member : node) {
    const std::string key = TextOf(member.first);
    const int line = member.first.Mark().line + 1;
    if (!lines.emplace(key, line).second) {
      throw Error(fmt::format(
          "yaml: unmarshal errors:\n  line {}: mapping key \"{}\" already defined at line {}", line,
          key, lines.at(key)));
    }
    members.emplace(key, member.second);
  }
  const auto merge = members.extract("<<");
  if (!merge) return members;
  std::vector<YAML::Node> path = merging;
  path.push_back(node);
  if (merge.mapped().IsSequence()) {
    for (const YAML::Node& source : merge.mapped()) members.merge(MembersOf(source, wanted, path));
  } else {
    members.merge(MembersOf(merge.mapped(), wanted, path));
  }
  return members;
}

Talosconfig ParseTalosconfig(const std::string& text) {
  const YAML::Node document = YAML::Load(text);
  if (document.Mark().is_null()) throw Error("EOF");
  auto top = MembersOf(document, "config.Config");
  Talosconfig config{.current = TextOf(top["context"])};
  for (const auto& [name, node] : MembersOf(top["contexts"], "map[string]*config.Context")) {
    auto members = MembersOf(node, "config.Context");
    TalosContext context{ListOf(members["endpoints"]), ListOf(members["nodes"])};
    // `target` is the old name for a single endpoint.
    if (std::string target = TextOf(members["target"]); !target.empty()) {
      context.endpoints.push_back(std::move(target));
    }
    config.contexts[name] = std::move(context);
  }
  return config;
}

// Returns go-yaml's message for an unclosed bracket, and yaml-cpp's for other syntax errors.
std::string SyntaxMessage(const YAML::Exception& error) {
  const bool unclosed =
      IsOneOf(error.msg, {YAML::ErrorMsg::END_OF_SEQ_FLOW, YAML::ErrorMsg::END_OF_MAP_FLOW});
  return fmt::format("yaml: line {}: {}", std::max(error.mark.line, 0) + 1,
                     unclosed ? "did not find expected node content" : error.msg);
}

}  // namespace

Talosconfig OpenTalosconfig(const Call& call, const std::string& file) {
  const fs::path path = CallerPath(call, file);
  const auto failure = [&](std::string_view cause) {
    return Error(fmt::format("failed to open config file \"{}\": {}", file, cause));
  };
  try {
    std::error_code unreadable;
    if (fs::exists(path, unreadable)) return ParseTalosconfig(ReadFile(path));
    if (path == call.directory / file) CreateEmptyConfig(call, path);
    return {};
  } catch (const YAML::Exception& error) {
    throw failure(SyntaxMessage(error));
  } catch (const Error& error) {
    throw failure(error.what());
  }
}

}  // namespace whelk::mocks::internal
