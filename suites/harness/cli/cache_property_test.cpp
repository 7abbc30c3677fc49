// After any sequence of edits, a run with the cache reports what a run without it reports.
// WHELK_FUZZ_COUNT sets the number of sequences, and WHELK_FUZZ_SEED the seed of the first.
#include <random>

#include <fmt/format.h>

#include <whelk/support/text.hpp>

#include "rotate_project.hpp"

namespace whelk {
namespace {

// Something that a test can depend on: a condition, and the commands that make it true and false.
// The commands run in the project. They write to ../settings what must hold in whelk's own process.
struct Dependency {
  std::string_view condition;
  std::string_view enable;
  std::string_view disable;
  // Whether whelk can see the change itself, rather than only its effect on the unmutated tests.
  bool visible = true;
};

constexpr auto kDependencies = std::to_array<Dependency>({
    {"grep -q on data/content", "echo on >data/content", "echo no >data/content"},
    {". data/helper.bash", "echo true >data/helper.bash", "echo false >data/helper.bash"},
    {"switch", "sed -i '/^switch/s/false/true/' own.sh", "sed -i '/^switch/s/true/false/' own.sh"},
    {"n=ay; rel$n", "sed -i '/^inner/s/false/true/' own.sh",
     "sed -i '/^inner/s/true/false/' own.sh"},
    {"grep -q '^# on' own.sh", "sed -i '1i # on' own.sh", "sed -i '/^# on/d' own.sh"},
    {"helper", "sed -i '/^helper/s/false/true/' own.bats",
     "sed -i '/^helper/s/true/false/' own.bats"},
    {"[ -e data/flag ]", ": >data/flag", "rm -f data/flag"},
    {"[ -d data/empty ]", "mkdir -p data/empty", "rm -rf data/empty"},
    {"[ -x data/mode ]", ": >>data/mode; chmod +x data/mode", ": >>data/mode; chmod -x data/mode"},
    {"[ $(stat -c %s data/size) -gt 4 ]", "echo large >data/size", "echo s >data/size"},
    {"[ data/newer -nt data/older ]", "touch -d @2000 data/newer; touch -d @1000 data/older",
     "touch -d @1000 data/newer; touch -d @2000 data/older"},
    {"ln data/linked other && grep -q on other", "echo on >data/linked", "echo no >data/linked"},
    {"mv data/moved used && grep -q on used", "echo on >data/moved", "echo no >data/moved"},
    {"[ -s data/symlink ]", "ln -sfn unnamed data/symlink; echo x >data/unnamed",
     "ln -sfn unnamed data/symlink; : >data/unnamed"},
    {"[ data/alias -ef whelk.toml ]", "ln -sfn ../whelk.toml data/alias", "ln -sfn . data/alias"},
    {"compgen -G '*.conf'", ": >zzz.conf", "rm -f zzz.conf"},
    {"[ -n \"$(find data -size +1)\" ]", "mkdir -p data/q; seq 999 >data/q/r",
     "mkdir -p data/q; : >data/q/r"},
    {"n=part; [ -e \"data/$n-$((6 * 7)).lock\" ]", ": >data/part-42.lock",
     "rm -f data/part-42.lock"},
    {"git describe --tags", "git tag -f xyz", "git tag -d xyz || :"},
    {"git show-ref -q --verify refs/heads/rele''ase", "git branch -f release",
     "git branch -D release || :"},
    {"[ -e .git/hooks/pre-commit ]", "mkdir -p .git/hooks; : >.git/hooks/pre-commit",
     "rm -f .git/hooks/pre-commit"},
    {"git config a.b", "git config a.b c", "git config --unset a.b || :"},
    {"git check-ignore -q log", "echo log >.gitignore", "rm -f .gitignore"},
    {"[ \"$KNOB\" = on ]", "echo export KNOB=on >>../settings", "echo unset KNOB >>../settings"},
    {"v=DI; v+=AL; [ \"${!v}\" = on ]", "echo export DIAL=on >>../settings",
     "echo export DIAL=no >>../settings"},
    {"[ \"$CI_STAGE\" = on ]", "echo export CI_STAGE=on >>../settings",
     "echo unset CI_STAGE >>../settings"},
    {"[ $(umask) = 0077 ]", "echo umask 077 >>../settings", "echo umask 022 >>../settings"},
    {"[ $(ulimit -n) = 500 ]", "echo ulimit -Sn 500 >>../settings",
     "echo ulimit -Sn 600 >>../settings"},
    {"command -v extra", "cp /bin/true ../tools/extra", "rm -f ../tools/extra"},
    {"grep -q on \"$OUTSIDE/named\"", "echo on >../named", "echo no >../named"},
    {"(cd \"$OUTSIDE\" && grep -q on hidden)", "echo on >../hidden", "echo no >../hidden", false},
});

// Edits that no condition depends on.
constexpr auto kOtherEdits = std::to_array<std::string_view>({
    ":",
    "echo x >>unrelated",
    "touch own.sh own.bats",
    "echo '# comment' >>own.sh",
    "echo '# comment' >>own.bats",
    "git add -A; git commit -qm more --allow-empty",
    "echo export CI_JOB_ID=$$ >>../settings",
    "sed -i 's/echo a/echo  a/' own.sh",
    "sed -i '1i unused() { x=1; }' own.sh",
    "sed -i '1i @test added'$$' { g; }' own.bats",
});

// The ways in which a test uses a condition. In each but the first, the unmutated test passes
// whether or not the condition holds. Only in the first two does its behaviour change visibly, and
// in the last only a mutated run evaluates the condition.
constexpr auto kTestBodies = std::to_array<std::string_view>({
    "( {} ); f | grep a",
    "if ( {} ); then f | grep a; else g | grep b; fi",
    "f; if ( {} ); then f | grep a; fi",
    "g; ( {} ) || g | grep b",
    "[ -n \"$(f)\" ] || ( {} )",
});

class CacheProperty : public RotateProject {
 protected:
  // The exit status, the report and the terminal's output, without what refers to the cache.
  std::string Report(const std::string& flags) {
    const Execution run = Sh(R"(. ../settings; exec "$WHELK" mutate --unconfined -j1 )"
                             "--json ../r.json --generate own.sh own.bats " +
                             flags);
    std::string report = std::to_string(run.status.code) + run.err;
    for (const std::string& line : Lines(run.out)) {
      const bool about_cache = line.ends_with(" from the cache");
      runs_with_hits += about_cache ? 1 : 0;
      if (!about_cache) report += '\n' + line;
    }
    for (const auto& mutant : Mutants()) report += '\n' + mutant.dump();
    return report;
  }

  void Edit(std::string_view command) {
    history += std::string(command) + '\n';
    ASSERT_EQ(Sh(std::string(command)).status.code, 0) << history;
  }

  void Set(const Dependency& dependency, bool on) {
    Edit(on ? dependency.enable : dependency.disable);
  }

  void CheckSequence(unsigned seed) {
    std::mt19937 random(seed);
    const auto pick = [&](const auto& from) { return from[random() % from.size()]; };
    Sh("rm -rf ./* .git .gitignore ../cache ../tools; mkdir data ../tools; : >../settings;"
       "git init -q --template=; git commit -qm first --allow-empty");
    Write("whelk.toml", "[mutate]\nmin_timeout = 60\n");
    Write("own.sh",
          "f() { echo a; }\ng() { echo b; }\n# whelk: ignore these are only inputs\n"
          "{\nswitch() { true; }\nrelay() { inner; }\ninner() { true; }\n}\n");
    history = "setup() { . ./own.sh; }\nhelper() { true; }\n";

    // Consecutive seeds go through every dependency. A second test may add another.
    std::vector used{kDependencies[seed % kDependencies.size()]};
    if (random() % 2 == 0) used.push_back(pick(kDependencies));
    for (std::size_t test = 0; test < used.size(); ++test) {
      const std::string_view body =
          kTestBodies[random() % (used[test].visible ? kTestBodies.size() : 2)];
      history += fmt::format("@test t{} {{ {}; }}\n", test,
                             fmt::format(fmt::runtime(body), used[test].condition));
    }
    Write("own.bats", history);
    bool on = random() % 2 == 0;
    for (const Dependency& dependency : used) Set(dependency, on);

    std::string previous = Report("");
    for (int step = 0; step < 3; ++step) {
      if (step == 0 || random() % 2 == 0) Set(step == 0 ? used.front() : pick(used), on = !on);
      if (step > 0) Edit(pick(kOtherEdits));
      const std::string flags = random() % 6 == 0 ? "--function f" : "";
      const std::string cached = Report(flags);
      ASSERT_EQ(cached, Report(flags + " --no-cache")) << "seed " << seed << '\n' << history;
      changed_reports += std::exchange(previous, cached) != cached ? 1 : 0;
    }
  }

  std::string history;
  int runs_with_hits = 0;
  int changed_reports = 0;
};

TEST_F(CacheProperty, ACachedRunReportsWhatAnUncachedRunReports) {
  const auto setting = [](const char* name, std::size_t otherwise) {
    return ParseNumber<unsigned>(Lookup(CurrentEnvironment(), name)).value_or(otherwise);
  };
  environment["OUTSIDE"] = holder.path();
  environment["PATH"] += ':' + (holder.path() / "tools").string();
  Sh("git config --global user.name a; git config --global user.email a@example.org");
  const unsigned first = setting("WHELK_FUZZ_SEED", 1);
  const unsigned count = setting("WHELK_FUZZ_COUNT", kDependencies.size());
  for (unsigned seed = first; seed < first + count; ++seed) {
    ASSERT_NO_FATAL_FAILURE(CheckSequence(seed));
  }
  // A cache that is never used, or edits without effect, would satisfy the property too.
  EXPECT_GE(runs_with_hits, static_cast<int>(count / 4));
  EXPECT_GE(changed_reports, static_cast<int>(count / 2));
  fmt::print("{} sequences: {} runs used the cache, and {} edits changed the report\n", count,
             runs_with_hits, changed_reports);
}

}  // namespace
}  // namespace whelk
