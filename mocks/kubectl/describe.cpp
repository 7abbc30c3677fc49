// Implements the mock's `kubectl describe`.
#include <fmt/format.h>

#include <whelk/mocks/kubectl/description.hpp>
#include <whelk/mocks/kubectl/selection.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

std::string Described(Session& session, const Document& object) {
  if (session.catalog().loaded) throw NotModelled("describing the objects of a manifest");
  if (const std::string kind = object.Text("kind"); !IsOneOf(kind, "Node Pod")) {
    throw NotModelled("describing the kind " + kind);
  }
  std::vector<Document> pods;
  if (object.Text("kind") == "Node") {
    pods = session.LookUpAll(
        {"/api/v1/pods", {{"fieldSelector", "status.phase!=Failed,status.phase!=Succeeded"}}});
    std::erase_if(pods, [&](const Document& pod) {
      return pod.Text("spec.nodeName") != object.Text("metadata.name");
    });
  }
  std::optional<std::vector<Document>> events;
  if (!session.flags().Has("show-events") || session.flags().IsOn("show-events")) {
    events = session.LookUpAll(
        {"/api/v1/events",
         {{"fieldSelector", "involvedObject.uid=" + object.Text("metadata.uid")}}});
  }
  return Description(object, pods, std::move(events), session.time());
}

}  // namespace

void Describe(Session& session) {
  const Flags& flags = session.flags();
  if (flags.operands().empty()) {
    throw Error(fmt::format("You must specify the type of resource to describe. {}", kTypesHint));
  }
  const Selection selection = Select(session);
  std::string matches;
  if (flags.operands().size() == 2 && selection.single &&
      selection.errors.ends_with(" not found\n")) {
    // If a single name is not found, kubectl treats it as a name prefix.
    for (const Document& object : session.LookUpAll({selection.path})) {
      if (!object.Text("metadata.name").starts_with(flags.operands()[1])) continue;
      matches += Described(session, object) + "\n";
    }
  }
  if (!matches.empty()) {
    session.reply().Out(matches);
    return;
  }
  std::vector<std::string> descriptions;
  descriptions.reserve(selection.objects.size());
  for (const Document& object : selection.objects)
    descriptions.push_back(Described(session, object));
  session.reply().Out(Join(descriptions, "\n\n"));
  if (!selection.errors.empty()) {
    session.reply().Err(selection.errors).Exit(1);
  } else if (descriptions.empty()) {
    session.reply().Err(selection.nothing);
  }
}

}  // namespace whelk::mocks::internal
