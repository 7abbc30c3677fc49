#include <map>
#include <sstream>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <whelk/report/junit.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

void SetAttribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = Printable(value).c_str();
}

std::string JunitTime(std::chrono::nanoseconds duration) {
  return fmt::format("{:.3f}", std::chrono::duration<double>(duration).count());
}

// An element that counts the cases below it.
struct Tally {
  pugi::xml_node node{};
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::chrono::nanoseconds time{};

  void Add(const JunitCase& each) {
    ++tests;
    if (each.status == JunitCase::Status::kFailure) ++failures;
    if (each.status == JunitCase::Status::kError) ++errors;
    time += each.duration;
  }

  void Write() const {
    SetAttribute(node, "tests", std::to_string(tests));
    SetAttribute(node, "failures", std::to_string(failures));
    SetAttribute(node, "errors", std::to_string(errors));
    SetAttribute(node, "time", JunitTime(time));
  }
};

void AppendCase(pugi::xml_node suite, const JunitCase& each) {
  pugi::xml_node node = suite.append_child("testcase");
  SetAttribute(node, "classname", each.suite);
  SetAttribute(node, "name", each.name);
  SetAttribute(node, "time", JunitTime(each.duration));
  pugi::xml_node body;
  if (each.status != JunitCase::Status::kPassed) {
    body = node.append_child(each.status == JunitCase::Status::kError ? "error" : "failure");
    SetAttribute(body, "message", each.message);
  } else if (!each.text.empty()) {
    body = node.append_child("system-out");
  }
  body.text() = Printable(each.text).c_str();
}

}  // namespace

std::string JunitXml(std::span<const JunitCase> cases) {
  pugi::xml_document document;
  Tally all{document.append_child("testsuites")};
  std::map<std::string, Tally> suites;
  for (const JunitCase& each : cases) {
    Tally& suite = suites[each.suite];
    if (suite.node.empty()) {
      suite.node = all.node.append_child("testsuite");
      SetAttribute(suite.node, "name", each.suite);
    }
    AppendCase(suite.node, each);
    suite.Add(each);
    all.Add(each);
  }
  for (const auto& [name, suite] : suites) suite.Write();
  all.Write();
  std::ostringstream xml;
  document.save(xml, "  ");
  return std::move(xml).str();
}

}  // namespace whelk
