#include <fmt/chrono.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <whelk/support/kubernetes/api_values.hpp>

namespace whelk {
namespace {

TEST(ApiValues, AQuantityMayHaveAnyUnit) {
  EXPECT_EQ(ParseQuantity("700m"), 0.7);
  EXPECT_EQ(ParseQuantity("+2"), 2);
  EXPECT_EQ(ParseQuantity("1e3"), 1000);
  EXPECT_EQ(ParseQuantity("1.5T"), 1.5e12);
  EXPECT_EQ(ParseQuantity("1E"), 1e18);
  EXPECT_EQ(ParseQuantity("2Ei"), 0x1p61);
  for (const char* text : {"", "m", "1K", "1 m", "nan", "1e308k"})
    EXPECT_EQ(ParseQuantity(text), std::nullopt) << text;
}

TEST(ApiValues, TimesAreReadAsTheCLibraryWritesThem) {
  EXPECT_TRUE(rc::check([] {
    const auto pick = [](std::int64_t end) {
      return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, end));
    };
    const std::int64_t second = 86'400 + pick(7'000'000'000);
    const std::int64_t nano = pick(1'000'000'000);
    const std::int64_t west = pick(12);
    const std::string text = fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:09}-{:02}:30",
                                         fmt::gmtime(second - west * 3600 - 1800), nano, west);
    RC_ASSERT(ParseTimestamp(text).value().time_since_epoch().count() ==
              second * 1'000'000'000 + nano);
  }));
}

}  // namespace

}  // namespace whelk
