// A folder for PATH: stubs, links to real tools, and the socket that the stubs call.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <whelk/sandbox/reply.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

class StubFolder {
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
    Absence(const StubFolder& folder, const std::string& tool);
    Absence(const Absence&) = delete;
    Absence& operator=(const Absence&) = delete;
    ~Absence();

   private:
    std::filesystem::path link_;
    std::filesystem::path aside_;
  };

  // Makes the folder.
  explicit StubFolder(std::filesystem::path path);

  // Each replaces what the folder held under that name.
  void Stub(const std::string& tool, Entry entry);
  void Link(const std::string& tool, const std::filesystem::path& program);
  void Remove(const std::string& tool);

  // Puts a stub that hands each call on in front of each real tool, or takes those away again.
  void JournalRealTools(bool on);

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
  void PutLink(const std::string& tool, const std::filesystem::path& program) const;

  std::filesystem::path path_;
  Fd listener_;
  std::map<std::string, Entry, std::less<>> stubs_;
  std::map<std::string, std::filesystem::path> real_tools_;
  Interceptor interceptor_;
};

// Becomes `program`, with the call's own name and arguments.
Responder HandOnTo(std::filesystem::path program);

// Whether it is a shell or `env`, which a shebang may name.
bool StartsScripts(std::string_view tool);

}  // namespace whelk
