// Tests unusual input, by example and by property. It is read correctly,
// or rejected with file and line.
#include <zlib.h>

#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/ranges.h>
#include <rapidcheck.h>

#include "../captures.hpp"

namespace whelk::rates {
namespace {

using metric::kContainerUsage;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class OddInput : public Captures {
 protected:
  std::string Gzip(std::string_view text) const {
    const std::filesystem::path path = directory.path() / "packed";
    gzFile file = gzopen(path.c_str(), "wb");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
    gzclose(file);
    return ReadFile(path);
  }

  // Returns two readings of each kind of capture.
  static std::array<std::array<std::string, 2>, 3> Pairs() {
    const auto summary = [](int n) {
      return fmt::format("{{\"node\": {{\"cpu\": {{\n\"usageNanoCores\": {}2345}}}}}}\n", n);
    };
    return {{{UsageRow("1.25", 0) + Ending(10, 11), UsageRow("12.5", 0) + Ending(20, 21)},
             {"cpu  1 2 3 4 5 6 7 8\n", "cpu  11 22 33 44 55 66 77 88\nintr 1\n"},
             {summary(1), summary(2)}}};
  }

  static std::vector<double> AllValues(const Rates& results) {
    std::vector<double> values;
    values.reserve(results.rates.size());
    for (const Rate& rate : results.rates) values.push_back(rate.value);
    return values;
  }
};

TEST_F(OddInput, WrappingChangesNoFigure) {
  for (const auto& [first, second] : Pairs()) {
    const std::vector<double> plain = AllValues(Of({first, second}));
    ASSERT_FALSE(plain.empty());
    const std::string windows = "\xef\xbb\xbf" + ReplaceAll(second, "\n", "\r\n");
    for (const std::string& wrapped :
         {windows, Gzip(windows), Gzip(second.substr(0, 9)) + Gzip(second.substr(9)),
          std::string(70'000, '\n') + second}) {
      EXPECT_EQ(AllValues(Of({first, wrapped})), plain) << first;
    }
  }
}

TEST_F(OddInput, NoCutGivesAWrongFigure) {
  for (const auto& [first, second] : Pairs()) {
    const std::vector<double> right = AllValues(Of({first, second}));
    for (const std::string& whole : {second, Gzip(second)}) {
      for (std::size_t size = 0; size < whole.size(); ++size) {
        try {
          EXPECT_THAT(AllValues(Of({first, whole.substr(0, size)})), ::testing::IsSubsetOf(right));
        } catch (const Error& error) {
          EXPECT_THAT(error.what(), ContainsRegex("/2:[0-9]+: "));
        }
      }
    }
  }
}

TEST_F(OddInput, NoPartOfAGzipFileIsPassedOver) {
  const std::string member = Gzip(UsageRow("3", 2));
  std::string damaged = member;
  damaged[10] = '\xff';  // This is the first byte after the header.
  EXPECT_THAT(ErrorOf({damaged}), HasSubstr("gzip data is damaged"));
  EXPECT_THAT(ErrorOf({member + damaged}), HasSubstr("gzip data is damaged"));
  EXPECT_THAT(ErrorOf({member + "up 1\n"}), HasSubstr("gzip data is damaged"));
  EXPECT_THAT(ErrorOf({member + member[0]}), HasSubstr("gzip data is cut short"));
}

TEST_F(OddInput, GzipMayHaveEmptyMembersAndPadding) {
  const std::string packed = Gzip("") + Gzip("\xef") +
                             Gzip("\xbb\xbf" + std::string(200'000, '\n')) +
                             Gzip(UsageRow("3", 2)) + std::string(100'000, '\0');
  EXPECT_THAT(Of({UsageRow("1", 1), packed}), Gives(kContainerUsage, 2.0));
}

TEST_F(OddInput, PipeIsReadOnce) {
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe(ends.data()), 0);
  const Fd reader(ends[0]);
  ASSERT_TRUE(WriteAll(Fd(ends[1]).get(), Gzip(UsageRow("3", 2))));
  EXPECT_THAT(Calculate({Write("first", UsageRow("1", 1)), fmt::format("/dev/fd/{}", ends[0])}),
              Gives(kContainerUsage, 2.0));
}

TEST_F(OddInput, BlanksAndATrailingCommaAreAllowed) {
  EXPECT_THAT(Of({" container_cpu_usage_seconds_total { container = \"c\" , }\t+1.5E0  1000 \n",
                  "up NaN\ncontainer_cpu_usage_seconds_total{container=\"c\"}2 2000\n"}),
              Gives(kContainerUsage, 0.5));
}

TEST_F(OddInput, BadRowsAreRefusedWithTheirLine) {
  for (const char* row :
       {"a{b=\"c} 1\n", "a{b=c} 1\n", "a{b=\"c\" d=\"e\"} 1\n", "a{} 1,5\n", "a\n", "a 1 2.5\n",
        "a 1 2 3\n", "1 2\n", "a 1", "error: unexpected EOF\n", "a{b=\" unknown\n"}) {
    EXPECT_THAT(ErrorOf({"# A\n" + UsageRow("1", 1) + row}), StartsWith("1:3: ")) << row;
  }
}

TEST_F(OddInput, OtherFormatsAreRefusedByName) {
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {"\xff\xfe#", "UTF-16"},
           {"up 1\n", "none of them"},
           {R"({"kind": "Status"})", "none of them"},
           {"\x1f\x8b\x08\x01not gzip at all", "gzip"},
           {std::string(5 << 20, 'x'), "4 MiB"},
           {"container_cpu_usage_seconds_total 1 1700000000\n# EOF\n", "OpenMetrics"}}) {
    EXPECT_THAT(ErrorOf({content}), ContainsRegex("^1:[12]: .*" + words));
  }
}

TEST_F(OddInput, AnyLabelValueComesBackAsItWas) {
  EXPECT_TRUE(rc::check([&] {
    const std::string name = *rc::gen::nonEmpty(
        rc::gen::container<std::string>(rc::gen::elementOf(std::string("\\\"\nn{},= #[\xc3"))));
    const std::string escaped =
        ReplaceAll(ReplaceAll(ReplaceAll(name, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
    const std::string row = "container_cpu_usage_seconds_total{container=\"" + escaped + "\"} ";
    RC_ASSERT(Of({row + "1 1000\n", row + "2 2000\n"}).rates.at(0).subject.container == name);
  }));
}

TEST_F(OddInput, UsageIsTheSumOverCpusInAnyOrderAndNotation) {
  EXPECT_TRUE(rc::check([&] {
    const auto gains = *rc::gen::nonEmpty<std::vector<std::uint16_t>>();
    std::string first;
    std::string second;
    for (std::size_t cpu = 0; cpu < gains.size(); ++cpu) {
      const std::string labels = fmt::format(R"(cpu="cpu{:02}")", cpu);
      first += UsageRow(std::to_string(cpu), 1, labels);
      second.insert(
          0, UsageRow(fmt::format("{:e}", static_cast<double>(cpu + gains[cpu])), 1025, labels));
    }
    RC_ASSERT(Of({first, second}).rates.at(0).value ==
              std::accumulate(gains.begin(), gains.end(), 0.0) / 1024);
  }));
}

TEST_F(OddInput, BoundsHoldTheTruthWhereverInItsReadASampleFell) {
  EXPECT_TRUE(rc::check([&] {
    // The start, sample and end of each read, in milliseconds, of a container that uses one core.
    std::array<std::int64_t, 6> at{};
    std::int64_t now = 0;
    for (std::size_t i = 0; i < at.size(); ++i) {
      at.at(i) = now += *rc::gen::resize(100, rc::gen::inRange(0, 2000)) + (i == 3 ? 2000 : 0);
    }
    const auto capture = [&](std::size_t i) {
      return UsageRow(fmt::format("{}e-3", at.at(i + 1)), 0) +
             Ending(at.at(i) / 1000, at.at(i + 2) / 1000);
    };
    const Bounds bounds = Of({capture(0), capture(3)}).rates.at(0).bounds.value();
    RC_ASSERT(bounds.low <= 1 && 1 <= bounds.high);
  }));
}

TEST_F(OddInput, SharesAreThoseOfTheFirstEightColumns) {
  EXPECT_TRUE(rc::check(
      [&](std::array<std::uint64_t, 10> ticks, const std::array<std::uint16_t, 10>& gains) {
        const double total = std::accumulate(gains.begin(), gains.begin() + 8, 0.0);
        RC_PRE(total > 0);
        for (std::uint64_t& count : ticks) count /= 2;
        const std::string first = fmt::format("cpu  {}\n", fmt::join(ticks, " "));
        std::ranges::transform(ticks, gains, ticks.begin(), std::plus{});
        const auto shares = AllValues(Of({first, fmt::format("cpu  {}\n", fmt::join(ticks, " "))}));
        RC_ASSERT(shares.size() == 8U);
        for (std::size_t i = 0; i < 8; ++i)
          RC_ASSERT(std::abs(shares[i] - gains.at(i) / total) < 1e-12);
      }));
}

}  // namespace
}  // namespace whelk::rates
