#include <array>
#include <map>
#include <sstream>

#include <fmt/format.h>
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

// A <testsuite> element, with the counts of its cases.
struct SuiteElement {
  pugi::xml_node node{};
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  std::size_t skipped = 0;
  std::chrono::nanoseconds time{};

  void Add(const JunitCase& each) {
    ++tests;
    if (each.status == JunitCase::Status::kFailure) ++failures;
    if (each.status == JunitCase::Status::kError) ++errors;
    if (each.status == JunitCase::Status::kSkipped) ++skipped;
    time += each.duration;
  }

  void Write(const JunitOrigin& origin) const {
    SetAttribute(node, "tests", std::to_string(tests));
    SetAttribute(node, "failures", std::to_string(failures));
    SetAttribute(node, "errors", std::to_string(errors));
    SetAttribute(node, "skipped", std::to_string(skipped));
    SetAttribute(node, "time", JunitTime(time));
    if (!origin.timestamp.empty()) SetAttribute(node, "timestamp", origin.timestamp);
    if (!origin.hostname.empty()) SetAttribute(node, "hostname", origin.hostname);
  }
};

void AppendCase(pugi::xml_node suite, const JunitCase& each) {
  pugi::xml_node node = suite.append_child("testcase");
  SetAttribute(node, "classname", each.suite);
  SetAttribute(node, "name", each.name);
  SetAttribute(node, "time", JunitTime(each.duration));
  const bool passed = each.status == JunitCase::Status::kPassed;
  if (const std::string& output = passed ? each.text : each.output; !output.empty()) {
    node.append_child("system-out").text() = Printable(output).c_str();
  }
  if (!each.flaky.empty()) {
    const pugi::xml_node flaky = node.append_child("flakyFailure");
    SetAttribute(flaky, "type", "flaky");
    SetAttribute(flaky, "message", each.flaky);
  }
  if (passed) return;
  constexpr std::array<const char*, 4> kElements{"", "failure", "error", "skipped"};
  pugi::xml_node body = node.append_child(kElements.at(static_cast<std::size_t>(each.status)));
  if (each.status == JunitCase::Status::kFailure) SetAttribute(body, "type", "failure");
  if (!each.message.empty()) SetAttribute(body, "message", each.message);
  body.text() = Printable(each.text).c_str();
}

}  // namespace

std::string JunitXml(std::span<const JunitCase> cases, const JunitOrigin& origin) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  std::map<std::string, SuiteElement> suites;
  std::chrono::nanoseconds time{};
  for (const JunitCase& each : cases) {
    SuiteElement& suite = suites[each.suite];
    if (suite.node.empty()) {
      suite.node = root.append_child("testsuite");
      SetAttribute(suite.node, "name", each.suite);
    }
    AppendCase(suite.node, each);
    suite.Add(each);
    time += each.duration;
  }
  for (const auto& [name, suite] : suites) suite.Write(origin);
  SetAttribute(root, "time", JunitTime(time));

  std::ostringstream xml;
  xml << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
  document.save(xml, "    ", pugi::format_indent | pugi::format_no_declaration);
  return ReplaceAll(ReplaceAll(xml.str(), "'", "&#39;"), ">\n    ",
                    ">\n");  // The suites are not indented.
}

}  // namespace whelk
