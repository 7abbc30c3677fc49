#include <fcntl.h>

#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/flags.hpp>
#include <whelk/mocks/talosconfig.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

namespace fs = std::filesystem;

// The mock runs in the test's own process, where nothing else confines it. A script may have left
// the sandbox's working directory, so the call's own stands in only if that is not known.
bool IsInSandbox(const Call& call, const fs::path& file) {
  const std::vector<std::string> folders = {
      Lookup(call.environment, "WHELK_ARTIFACTS", call.directory.string()),
      Lookup(call.environment, "HOME"), Lookup(call.environment, "TMPDIR")};
  return std::ranges::any_of(folders, [&](const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    return !error && folder.is_absolute() && real != real.root_path() && IsWithin(file, real);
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

std::string Scalar(std::string_view text) {
  text = Trim(text);
  const bool quoted =
      text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.ends_with(text[0]);
  return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

// `keys` lead from the top of the document to `value`.
void Store(Talosconfig& config, const std::vector<std::string>& keys, const std::string& value) {
  if (keys.size() == 1 && keys[0] == "context") config.current = value;
  if (keys.size() < 2 || keys[0] != "contexts") return;
  TalosContext& context = config.contexts[keys[1]];
  if (keys.size() != 3 || !IsOneOf(keys[2], "endpoints nodes")) return;
  const bool flow = value.starts_with('[');
  for (const std::string& item : Split(flow ? value.substr(1, value.size() - 2) : value, ',')) {
    if (Scalar(item).empty()) continue;
    (keys[2] == "nodes" ? context.nodes : context.endpoints).push_back(Scalar(item));
  }
}

Talosconfig ParseTalosconfig(std::string_view text) {
  if (Trim(text).empty()) throw Error("EOF");
  Talosconfig config;
  std::vector<std::string> keys;
  std::vector<std::size_t> indents;
  int number = 0;
  for (const std::string& raw : Lines(text)) {
    ++number;
    const std::string line(Trim(raw));
    if (line.empty() || line.starts_with('#') || line == "---") continue;
    const auto count = [&](char c) { return std::ranges::count(line, c); };
    if (count('[') != count(']') || count('{') != count('}')) {
      throw Error(fmt::format("yaml: line {}: did not find expected node content", number));
    }
    if (line.starts_with("- ")) {
      Store(config, keys, Scalar(line.substr(2)));
      continue;
    }
    const std::size_t colon = (line + " ").find(": ");
    if (colon == std::string::npos) {
      throw Error(fmt::format(
          "yaml: unmarshal errors:\n  line {}: cannot unmarshal !!str `{}` into config.Config",
          number, line));
    }
    const std::size_t indent = raw.find_first_not_of(' ');
    while (!indents.empty() && indents.back() >= indent) indents.pop_back();
    keys.resize(indents.size());
    indents.push_back(indent);
    keys.push_back(Scalar(line.substr(0, colon)));
    const std::string value = Scalar(line.substr(colon + 1));
    if (line.starts_with('{') || (value.starts_with('{') && value != "{}")) {
      throw NotModelled("a config with {braces} around its keys");
    }
    Store(config, keys, value);
  }
  return config;
}

}  // namespace

Talosconfig OpenTalosconfig(const Call& call, const std::string& file) {
  const fs::path path = call.directory / file;
  try {
    std::error_code unreadable;
    if (fs::exists(path, unreadable)) return ParseTalosconfig(ReadFile(path));
    CreateEmptyConfig(call, path);
    return {};
  } catch (const NotModelled&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("failed to open config file \"{}\": {}", file, error.what()));
  }
}

}  // namespace whelk::mocks::internal
