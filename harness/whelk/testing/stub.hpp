// A stub on the sandbox's PATH whose calls GoogleMock answers.
#pragma once

#include <memory>
#include <string>

#include <gmock/gmock.h>

#include <whelk/sandbox/sandbox.hpp>

namespace whelk {

class MockTool {
 public:
  MockTool();
  virtual ~MockTool();
  MOCK_METHOD(Reply, Run, (const Call&));
};

// Use ON_CALL and EXPECT_CALL on its Run. With no EXPECT_CALL any call is allowed; with one, a
// call that matches none is a failure.
//
//   Stub git{box, "git"};
//   EXPECT_CALL(git, Run(HasArgs({"rev-parse", "HEAD"}))).WillOnce(Reply().Out("abc\n"));
class Stub : public testing::NiceMock<MockTool> {
 public:
  // `otherwise` answers the calls that are given no other action. `box` must outlive the stub.
  Stub(Sandbox& box, std::string tool, const Responder& otherwise = Reply());
  ~Stub() override;

  // From now on each call reads all its stdin first, which HasStdin can then match.
  void ReadStdin();

 private:
  void Install(bool reads_stdin);

  Sandbox& box_;
  std::string tool_;
  std::shared_ptr<Stub*> self_;  // Set to null when the stub is destroyed.
};

}  // namespace whelk
