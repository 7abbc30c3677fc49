// A folder for PATH: stubs, links to real tools, and the socket that the stubs call.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include <whelk/sandbox/reply.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

class StubDirectory {
 public:
  struct Entry {
    Responder responder;
    bool reads_stdin = false;
  };

  struct Interceptor {
    // Answers in place of a stub, whose own Responder it is given.
    std::function<Reply(const Call&, const Responder& usual)> answer{};
    // Whether a call may not overtake others of its kind that started side by side with it.
    std::function<bool(const Call&)> needs_order{};
  };

  // While it lasts, the folder holds nothing under the tool's name.
  class Absence {
   public:
    Absence(const StubDirectory& folder, const std::string& tool);
    Absence(const Absence&) = delete;
    Absence& operator=(const Absence&) = delete;
    ~Absence();

   private:
    std::filesystem::path link_;
    std::filesystem::path aside_;
  };

  // Makes the folder.
  explicit StubDirectory(std::filesystem::path path);

  // Each replaces what the folder held under that name.
  void Stub(const std::string& tool, Entry entry);
  void Link(const std::string& tool, const std::filesystem::path& program, bool journalled = false);
  void Remove(const std::string& tool);

  // Whether all real tools but shells are journalled, including those that are linked later. A
  // journalled tool has a stub in front of it that hands each call on. Returns the former setting.
  bool JournalRealTools(bool on);

  // The program of a real tool. Empty for any other name.
  std::filesystem::path ProgramOf(const std::string& tool) const;

  // The names of all stubs and real tools.
  std::set<std::string> Tools() const;

  // For all stubs.
  void Intercept(Interceptor interceptor) { interceptor_ = std::move(interceptor); }

  bool NeedsOrder(const Call& call) const {
    return interceptor_.needs_order && interceptor_.needs_order(call);
  }

  // A call to a tool that is no stub fails.
  Reply Answer(const Call& call) const;

  // Null unless `tool` is a stub.
  const Entry* Find(std::string_view tool) const;

  const std::filesystem::path& path() const { return path_; }
  int listener() const { return listener_.get(); }

 private:
  struct RealProgram {
    std::filesystem::path path;
    bool journalled = false;
  };

  void PutRealTool(const std::string& tool, const RealProgram& program);
  void PutLink(const std::string& tool, const std::filesystem::path& program) const;

  std::filesystem::path path_;
  Fd listener_;
  std::map<std::string, Entry, std::less<>> stubs_;
  std::map<std::string, RealProgram> real_tools_;
  bool journals_real_tools_ = false;
  Interceptor interceptor_;
};

// Becomes `program`, with the call's own name and arguments.
Responder HandOnTo(std::filesystem::path program);

}  // namespace whelk
