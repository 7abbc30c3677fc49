// Each reporter's output is compared with the approved file in fixtures/reports.
#include <cstdlib>

#include <gmock/gmock.h>

#include <whelk/report/mutation/html/mutation_html.hpp>
#include <whelk/report/mutation/mutation_annotations.hpp>
#include <whelk/report/mutation/mutation_json.hpp>
#include <whelk/report/mutation/mutation_junit.hpp>

#include "sample_run.hpp"

namespace whelk {
namespace {

void ExpectApproved(const std::string& report, const std::string& name) {
  const std::string approved = WHELK_SOURCE_DIR "/fixtures/reports/" + name;
  if (std::getenv("APPROVE_REPORTS") != nullptr) WriteFile(approved, report);
  EXPECT_EQ(report, ReadFile(approved)) << "If this is right, set APPROVE_REPORTS=1.";
}

TEST(Report, Terminal) { ExpectApproved(Printed(SampleRun()), "mutation.txt"); }

TEST(Report, Json) { ExpectApproved(Written<MutationJson>(SampleRun()), "mutation.json"); }

TEST(Report, Junit) { ExpectApproved(Written<MutationJunit>(SampleRun()), "mutation.xml"); }

TEST(Report, Annotations) {
  ExpectApproved(Printed<MutationAnnotations>(SampleRun(), "/project"), "annotations.txt");
}

TEST(Report, Html) {
  const std::string page = Written<MutationHtml>(SampleRun());
  ExpectApproved(page.substr(page.find("<body>")), "mutation-body.html");
}

}  // namespace
}  // namespace whelk
