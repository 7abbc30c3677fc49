#include <algorithm>
#include <utility>

#include <whelk/bats/exec/runtime_state.hpp>
#include <whelk/bats/exec/stack/mark_stack.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// A loop may produce failures or warnings without end.
constexpr std::size_t kMaxRecords = 1000;

std::size_t CountOrZero(std::string_view text) {
  return ParseNumber<std::size_t>(text).value_or(0);
}

std::vector<std::string> SortedTags(std::string_view list) {
  std::vector<std::string> tags = Split(list, ',');
  std::erase(tags, "");
  std::ranges::sort(tags);
  return tags;
}

std::string Section(const std::string& heading, const std::string& text) {
  return text.empty() ? "" : heading + ":\n" + text + '\n';
}

}  // namespace

void RuntimeState::Consume(std::string& received) {
  // The runtime sends this byte in place of a newline, so that bash sends a message in one write.
  std::ranges::replace(received, '\x1e', '\n');
  std::vector<std::string> fields = Split(received, '\0');
  fields.pop_back();  // The last field is not terminated yet.
  std::span<const std::string> rest = fields;
  std::size_t used = 0;
  while (!rest.empty() && CountOrZero(rest[0]) < rest.size()) {
    const auto message = rest.first(CountOrZero(rest[0]) + 1);
    for (const std::string& field : message) used += field.size() + 1;
    rest = rest.subspan(message.size());
    if (message.size() > 1) Apply(message.subspan(1));
  }
  received.erase(0, used);
}

void RuntimeState::Apply(std::span<const std::string> message) {
  const auto is = [&](std::string_view kind, std::size_t fields) {
    return message[0] == kind && message.size() > fields;
  };
  if (is("test", 1)) {
    declared.push_back({.block = CountOrZero(message[1])});
  } else if (is("function", 4)) {
    declared.push_back(
        {message[1], message[2], SortedTags(message[3]), {}, CountOrZero(message[4])});
  } else if (is("command", 4)) {
    DeclareCommand(message);
  } else if (is("begin", 2)) {
    title = message[1];
    if (const auto seconds = ParseNumber<int>(message[2]))
      time_limit = std::chrono::seconds(*seconds);
  } else if (is("ready", 0)) {
    ready = true;
  } else if (is("teardown", 3)) {
    tearing_down = true;
    completed = !message[1].empty();
    if (!message[2].empty()) skip_reason = message[2] == "1" ? "" : message[2];
    retries = CountOrZero(message[3]);
  } else if (is("end", 2)) {
    teardown_status = ParseNumber<int>(message[1]).value_or(1);
    retries = CountOrZero(message[2]);
  } else if (is("unenforced", 2)) {
    const UnenforcedCheck unenforced{CountOrZero(message[1]), message[2] == "not"};
    if (std::ranges::count(unenforced_checks, unenforced) == 0)
      unenforced_checks.push_back(unenforced);
  } else if (is("warning", 1) && warnings.size() < kMaxRecords) {
    warnings.push_back({message[1]});
  } else if (is("lookup", 4)) {
    lookups.push_back({message[1], message[2], message[3], message[4]});
  } else if (is("sh_script", 1) && sh_scripts.size() < kMaxRecords) {
    sh_scripts.push_back(message[1]);
  } else if (is("last", 2)) {
    last_run = Section("Last output", message[1]) + Section("Last stderr", message[2]);
  } else if (is("live", 2)) {
    live_messages.emplace_back(message[1], message[2]);
  } else if (is("reference", 1)) {
    reference_function = message[1];
  } else if (is("stack", CallStack::kFixedFields)) {
    CallStack stack = CallStack::Parse(message.subspan(1));
    stack.values = std::exchange(values_, {});
    ApplyStack(std::move(stack));
  } else if (is("marks", kMarkFields)) {
    ApplyStack(StackFromMarks(message.subspan(1), std::exchange(values_, {}), scripts()));
  } else if (is("values", 0)) {
    values_.assign(message.begin() + 1, message.end());
    std::erase(values_, "");
  }
}

// This is bats_test_function in a POSIX shell, which cannot quote words and has no $LINENO.
void RuntimeState::DeclareCommand(std::span<const std::string> message) {
  const auto words = message.subspan(4);
  const TestFile* file = scripts().front();
  declared.push_back({.name = ShellJoin(words),
                      .title = message[1].empty() ? Join(words, " ") : message[1],
                      .tags = SortedTags(message[2]),
                      .line = file != nullptr ? LineOfMark(message[3], *file) : 0});
}

void RuntimeState::ApplyStack(CallStack stack) {
  if (stack.kind == CallStack::Kind::kWarning) {
    if (!warnings.empty()) warnings.back().stack = std::move(stack);
  } else if (!tearing_down) {
    if (!failure) failure = std::move(stack);
  } else if (teardown_failures.size() < kMaxRecords) {
    teardown_failures.push_back(std::move(stack));
  }
}

const CallStack* RuntimeState::FailureCause() const {
  if (!completed && failure) return &*failure;
  if (teardown_failures.empty()) return nullptr;
  // Each enclosing function reports the same failure again. The first report is the most detailed.
  auto cause = teardown_failures.end() - 1;
  while (cause != teardown_failures.begin()) {
    const CallStack& before = *(cause - 1);
    if (before.command != cause->command && before.kind != CallStack::Kind::kExit) break;
    --cause;
  }
  return &*cause;
}

}  // namespace whelk::bats
