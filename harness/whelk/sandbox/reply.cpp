#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include <whelk/sandbox/reply.hpp>
#include <whelk/sandbox/stubs/reply_script.hpp>
#include <whelk/sandbox/stubs/stub_code.hpp>
#include <whelk/support/error.hpp>

namespace whelk {
namespace {

int CheckedStatus(int status) {
  if (status < 0 || status > 255) {
    throw Error(fmt::format("a stub cannot exit {}: a status is 0 to 255", status));
  }
  return status;
}

}  // namespace

Reply& Reply::Out(std::string text) {
  steps_.push_back({.kind = Step::kOut, .text = std::move(text)});
  return *this;
}

Reply& Reply::Err(std::string text) {
  steps_.push_back({.kind = Step::kErr, .text = std::move(text)});
  return *this;
}

Reply& Reply::Wait(Duration duration) {
  if (duration < Duration::zero()) throw Error("a stub cannot wait a negative time");
  steps_.push_back({.kind = Step::kWait, .wait = duration});
  return *this;
}

Reply& Reply::Write(const std::filesystem::path& file, std::string content) {
  steps_.push_back({.kind = Step::kWrite, .text = std::move(content), .file = file});
  return *this;
}

Reply& Reply::Run(std::string code) {
  steps_.push_back({.kind = Step::kRun, .text = std::move(code)});
  return *this;
}

Reply& Reply::Exit(int status) {
  status_ = CheckedStatus(status);
  last_step_.clear();
  return *this;
}

Reply& Reply::ThenHang() {
  last_step_ = wire::Writer().Put(wire::Step::kWait).Put(wire::kForever).bytes();
  return *this;
}

Reply& Reply::ThenDieOf(int signal) {
  last_step_ = wire::Writer().Put(wire::Step::kRaise).Put(signal).bytes();
  return *this;
}

Reply& Reply::ThenExec(const std::filesystem::path& program, const std::vector<std::string>& argv) {
  last_step_ = wire::Writer().Put(wire::Step::kExec).Put(program.string()).Put(argv).bytes();
  return *this;
}

Reply& Reply::After(Duration duration) {
  Wait(duration);
  std::rotate(steps_.begin(), steps_.end() - 1, steps_.end());
  return *this;
}

Reply& Reply::IgnoreTerm() {
  first_steps_ = wire::Writer().Put(wire::Step::kIgnoreTerm).bytes();
  return *this;
}

Reply& Reply::OnTerm(const std::string& err, int status) {
  first_steps_ =
      wire::Writer().Put(wire::Step::kOnTerm).Put(err).Put(CheckedStatus(status)).bytes();
  return *this;
}

Reply& Reply::CutAfter(std::size_t bytes) {
  for (Step& step : steps_) {
    if (step.kind != Step::kOut) continue;
    step.text.resize(std::min(bytes, step.text.size()));
    bytes -= step.text.size();
  }
  return *this;
}

std::string Reply::out() const { return Printed(Step::kOut); }
std::string Reply::err() const { return Printed(Step::kErr); }

std::string Reply::Printed(Step::Kind stream) const {
  std::string text;
  for (const Step& step : steps_) {
    if (step.kind == stream) text += step.text;
  }
  return text;
}

Reply ReplyScript::Supervise(const wire::Supervision& plan) {
  wire::Writer step;
  plan.Write(step.Put(wire::Step::kSupervise));
  Reply reply;
  reply.last_step_ = step.bytes();
  if (plan.duration > 0 && plan.duration != wire::kForever) {
    reply.bound_ = TimeoutLimits{Duration(plan.duration),
                                 Duration(plan.kill_after == wire::kForever ? 0 : plan.kill_after)};
  }
  return reply;
}

Reply ReplyScript::TruncateOutput(Reply reply, int percent, std::optional<int> status) {
  reply.first_steps_ +=
      wire::Writer().Put(wire::Step::kTruncateOutput).Put(percent).Put(status.value_or(-1)).bytes();
  return reply;
}

Reply ReplyScript::ReportSilence(Reply reply) {
  reply.first_steps_ += wire::Writer().Put(wire::Step::kReportSilence).bytes();
  return reply;
}

Reply ReplyScript::WithWarning(Reply reply, std::string warning) {
  reply.steps_.insert(reply.steps_.begin(),
                      {.kind = Reply::Step::kErr, .text = std::move(warning)});
  return reply;
}

wire::Writer ReplyScript::Encode(const Reply& reply, const Call& call,
                                 const std::vector<std::string>& shell) {
  wire::Writer script;
  script.Splice(reply.first_steps_);
  for (const Reply::Step& step : reply.steps_) {
    switch (step.kind) {
      case Reply::Step::kOut:
      case Reply::Step::kErr:
        script.Put(wire::Step::kPrint).Put(step.kind == Reply::Step::kOut ? 1 : 2).Put(step.text);
        break;
      case Reply::Step::kWait:
        if (step.wait > Duration::zero()) script.Put(wire::Step::kWait).Put(step.wait.count());
        break;
      case Reply::Step::kWrite:
        script.Put(wire::Step::kWriteFile).Put(step.file).Put(step.text);
        break;
      case Reply::Step::kRun:
        PutCodeStep(script, step.text, call, shell);
        break;
    }
  }
  return script.Splice(reply.last_step_).Put(wire::Step::kExit).Put(reply.status_.value_or(-1));
}

void PrintTo(const Reply& reply, std::ostream* out) {
  if (std::ranges::count(reply.steps_, Reply::Step::kRun, &Reply::Step::kind) > 0) {
    *out << "a reply that runs shell code";
    return;
  }
  *out << "a reply with " << reply.out().size() << " bytes of stdout";
  if (reply.last_step_.empty()) *out << " and status " << reply.status();
}

}  // namespace whelk
