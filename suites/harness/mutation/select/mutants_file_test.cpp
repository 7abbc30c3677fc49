#include <gmock/gmock.h>

#include <whelk/mutation/select/mutants_file.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kGood = R"(# A comment.
[[mutant]]
name = "one"
file = "lib.sh"
find = '''
a
b'''
replace = ""
killed_by = ["S.T"]
)";

class MutantsFile : public testing::Test {
 protected:
  std::vector<NamedMutant> Read(std::string_view text) const {
    WriteFile(file, text);
    return ReadMutants(std::vector{file, file}, root.path());
  }

  TempDir root;
  fs::path file = root.path() / "m.toml";
};

TEST_F(MutantsFile, ReadsTheSameWithCrlfAndAByteOrderMark) {
  for (const std::string& text :
       {std::string(kGood), "\xef\xbb\xbf" + ReplaceAll(kGood, "\n", "\r\n")}) {
    EXPECT_THAT(Read(text),
                ElementsAre(testing::FieldsAre("one", "", fs::path("lib.sh"), "", "a\nb", "",
                                               ElementsAre("S.T"), file.string() + ":2")));
  }
}

TEST_F(MutantsFile, ALinkInsideTheProjectStandsForItsTarget) {
  WriteFile(root.path() / "real/lib.sh", "");
  fs::create_symlink("real/lib.sh", root.path() / "lib.sh");
  EXPECT_EQ(Read(kGood).at(0).file, "real/lib.sh");
}

TEST_F(MutantsFile, EachErrorGetsItsLineAndCause) {
  const TempDir outside;
  fs::create_symlink(outside.path(), root.path() / "out");
  const std::vector<std::array<std::string, 3>> faults{
      {R"("one")", R"("one)", "3: not valid TOML"},
      {"# A comment.", "\xff\xfe", "1: the file is UTF-16"},
      {"[[mutant]]", "[[mutants]]", "2: unknown key `mutants`; did you mean `mutant`?"},
      {"[[mutant]]", "[mutant]", "2: `mutant` must be a list of tables, each headed [[mutant]]"},
      {"killed_by", "killedby", "9: unknown key `killedby`; did you mean `killed_by`?"},
      {R"(replace = "")", "", "2: missing key `replace`"},
      {R"("one")", "1", "3: `name` must be a string"},
      {R"("one")", R"(" ")", "3: `name` is empty"},
      {R"("one")", R"("a\nb")", "3: `name` must be one line"},
      {"a\nb", "", "5: `find` is empty"},
      {R"(["S.T"])", R"("S.T")", "9: `killed_by` must be a list of strings"},
      {R"(["S.T"])", R"(["S.T", 1])", "9: `killed_by` must be a list of strings"},
      {"lib.sh", "../lib.sh", "4: `file` is outside the project"},
      {"lib.sh", outside.path() / "lib.sh", "4: `file` is outside the project"},
      {"lib.sh", "out/lib.sh", "4: `file` is outside the project"},
      {"lib.sh", "nowhere/../out/lib.sh", "4: `file` is outside the project"},
      {"# A comment.\n", std::string(kGood), "11: duplicate name `one`, first used at"},
      {std::string(kGood), "# Nothing yet.\n", "1: no mutants"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { Read(ReplaceAll(kGood, fault[0], fault[1])); },
                testing::ThrowsMessage<Error>(HasSubstr(file.string() + ":" + fault[2])));
  }
}

}  // namespace
}  // namespace whelk
