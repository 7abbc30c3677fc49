#include <whelk/process/proc.hpp>
#include <whelk/sandbox/stubs/reply_script.hpp>
#include <whelk/sandbox/stubs/stub_server.hpp>
#include <whelk/support/socket_messages.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {
namespace {

constexpr std::chrono::milliseconds kMaxHoldTime{500};

}  // namespace

StubServer::StubServer(const StubDirectory& stubs, VirtualClock& clock, Poller& poller)
    : stubs_(stubs), clock_(clock), poller_(poller) {
  poller_.Watch(stubs_.listener(), [this] { Accept(); });
}

StubServer::~StubServer() {
  Finish();
  poller_.Forget(stubs_.listener());
}

Journal StubServer::Finish() {
  while (!connections_.empty()) Close(connections_.begin()->second);
  // Discard pending connections, so that they do not reach the next run in this directory.
  while (Fd(::accept4(stubs_.listener(), nullptr, nullptr, SOCK_CLOEXEC))) {
  }
  return std::exchange(journal_, {});
}

void StubServer::Accept() {
  // The socket is non-blocking, so that a stopped shim delays neither other calls nor the deadline.
  Fd socket(::accept4(stubs_.listener(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
  if (!socket && (errno == EMFILE || errno == ENFILE)) {
    throw SystemError("too many stubs are running at once (raise the limit with `ulimit -n`)");
  }
  if (!socket) return;
  ucred peer{};
  socklen_t size = sizeof peer;
  ::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  const int fd = socket.get();
  connections_.emplace(fd, Connection{std::move(socket), peer.pid});
  poller_.Watch(fd, [this, fd] { Receive(connections_.at(fd)); });
}

void StubServer::Receive(Connection& connection) {
  const ssize_t count =
      wire::ReceiveAttached(connection.socket.get(), connection.received, connection.attached);
  if (count < 0 && errno == EAGAIN) return;
  if (count <= 0) return Close(connection);
  while (const auto message = wire::TakeMessage(connection.received)) {
    Handle(connection, wire::Reader(*message));
  }
}

void StubServer::Handle(Connection& connection, wire::Reader message) {
  const auto request = message.Get<wire::Request>();
  if (request == wire::Request::kCall) BeginCall(connection, message);
  if (!connection.call) return;
  const std::size_t index = *connection.call;
  if (request == wire::Request::kInput) {
    journal_[index].input = message.Get<std::string>();
    Answer(connection);
  } else if (request == wire::Request::kDescriptors) {
    caller_descriptors_ = wire::NumberDescriptors(message, std::exchange(connection.attached, {}));
    Answer(connection);
  } else if (request == wire::Request::kWake) {
    clock_.SetAlarm(index, Duration(message.Get<std::int64_t>()),
                    timeouts_.contains(connection.pid),
                    [this, &connection] { Send(connection, {}); });
  } else if (request == wire::Request::kSilence) {
    stubs_.NoteSilence(journal_[index]);
  } else if (request == wire::Request::kExit) {
    journal_[index].status = message.Get<int>();
  }
}

void StubServer::BeginCall(Connection& connection, wire::Reader& message) {
  connection.call = journal_.size();
  Call& call = journal_.emplace_back();
  call.tool = message.Get<std::string>();
  call.args = message.Get<std::vector<std::string>>();
  for (const std::string& variable : message.Get<std::vector<std::string>>()) {
    const std::size_t equals = variable.find('=');
    call.environment.emplace(variable.substr(0, equals), variable.substr(equals + 1));
  }
  call.directory = message.Get<std::string>();
  call.process = connection.pid;
  call.time = clock_.now();
  call.bound = BoundAround(connection.pid);

  if (ordering_abandoned_ || !stubs_.NeedsOrder(call)) return Serve(connection);
  // An alarm fires only when the tree is idle, by which time all concurrent calls have arrived.
  if (held_.empty()) held_since_ = RealClock::now();
  held_.emplace(proc::Ancestry(connection.pid), connection.socket.get());
  clock_.SetIdleAlarm(*connection.call, kMaxHoldTime, [this] { ReleaseHeld(); });
}

bool StubServer::ReleaseHeld() {
  const bool any = !held_.empty();
  for (const auto& [ancestry, fd] : std::exchange(held_, {})) {
    Connection& connection = connections_.at(fd);
    clock_.CancelAlarm(*connection.call);
    Serve(connection);
  }
  return any;
}

void StubServer::ReleaseOverdue() {
  if (!held_.empty() && RealClock::now() - held_since_ > kMaxHoldTime)
    ordering_abandoned_ = ReleaseHeld();
}

void StubServer::Serve(Connection& connection) {
  const StubDirectory::Entry* stub = stubs_.Find(journal_[*connection.call].tool);
  if (stub != nullptr && stub->reads_stdin) {
    Send(connection, wire::Writer().Put(wire::Step::kSendInput));
  } else if (wants_descriptors_ && wants_descriptors_(journal_[*connection.call])) {
    Send(connection, wire::Writer().Put(wire::Step::kSendDescriptors));
  } else {
    Answer(connection);
  }
}

void StubServer::Answer(Connection& connection) {
  Call& call = journal_[*connection.call];
  const Reply reply = stubs_.Answer(call);
  const wire::Writer script = ReplyScript::Encode(reply, call, stubs_.shell());
  if (!keeps_environments_) call.environment.clear();
  if (const auto& bound = ReplyScript::BoundOf(reply)) timeouts_[connection.pid] = *bound;
  Send(connection, script);
}

void StubServer::Send(Connection& connection, const wire::Writer& message) {
  connection.outgoing += wire::Frame(message);
  Flush(connection);
}

// Sends as much as the socket accepts now, and the rest as the shim reads.
void StubServer::Flush(Connection& connection) {
  const int fd = connection.socket.get();
  const std::string_view rest = std::string_view(connection.outgoing).substr(connection.sent);
  const ssize_t count = ::send(fd, rest.data(), rest.size(), MSG_NOSIGNAL);
  const bool gone = count < 0 && errno != EAGAIN && errno != EINTR;
  if (count > 0) connection.sent += static_cast<std::size_t>(count);
  if (!gone && connection.sent < connection.outgoing.size()) {
    poller_.Watch(fd, [this, &connection] { Flush(connection); }, Poller::Until::kWritable);
    return;
  }
  connection.outgoing = std::string();
  connection.sent = 0;
  poller_.Watch(fd, [this, &connection] { Receive(connection); });
}

void StubServer::Close(const Connection& connection) {
  if (connection.call) {
    Call& call = journal_[*connection.call];
    call.took = clock_.now() - call.time;
    clock_.CancelAlarm(*connection.call);
  }
  timeouts_.erase(connection.pid);
  const int fd = connection.socket.get();
  std::erase_if(held_, [&](const auto& held) { return held.second == fd; });
  poller_.Forget(fd);
  connections_.erase(fd);
}

// A `timeout` limits a call if it is an ancestor of the caller, or leads the process group of an
// orphaned ancestor.
std::optional<TimeoutLimits> StubServer::BoundAround(pid_t pid) const {
  std::optional<TimeoutLimits> tightest;
  for (const pid_t self = ::getpid(); !timeouts_.empty() && pid > 1 && pid != self;) {
    const proc::Stat stat = proc::ReadStat(pid).value_or(proc::Stat{});
    for (const pid_t above : {stat.parent, stat.group}) {
      const auto found = timeouts_.find(above);
      if (found != timeouts_.end() && (!tightest || found->second.limit < tightest->limit)) {
        tightest = found->second;
      }
    }
    if (tightest && timeouts_.size() == 1) break;
    pid = stat.parent;
  }
  return tightest;
}

}  // namespace whelk
