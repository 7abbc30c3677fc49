#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/kubectl/selection.hpp>
#include <whelk/mocks/kubectl/targets.hpp>

namespace whelk::mocks::internal {

Selection Select(Session& session) {
  session.Discover(5);
  const Flags& flags = session.flags();
  const StringMap query = {{"labelSelector", flags.Text("selector")},
                           {"fieldSelector", flags.Text("field-selector")}};
  const std::vector<Target> targets = TargetsOf(session);
  Selection selection{.single = targets.size() == 1 && !targets[0].name.empty()};
  for (const auto& [resource, name, type] : targets) {
    const bool namespaced = type->namespaced && !flags.IsOn("all-namespaces");
    if (!name.empty() && !(flags.Text("selector") + flags.Text("field-selector")).empty()) {
      throw Error("name cannot be provided when a selector is specified");
    }
    if (!name.empty() && type->namespaced && !namespaced) {
      throw Error("a resource cannot be retrieved by name across all namespaces");
    }
    if (!namespaced || selection.nothing.empty())
      selection.nothing = session.NothingFound(namespaced);
    if (flags.IsOn("all-namespaces") && (type->namespaced || !selection.with_namespaces.empty())) {
      selection.with_namespaces.insert(type);
    }
    selection.several_types |= type != targets[0].type;

    const std::string path =
        type->Prefix() + (namespaced ? "/namespaces/" + session.ns() : "") + "/" + type->plural;
    selection.path = path;
    std::string error;
    const Request request = name.empty() ? Request{path, query} : Request{path + "/" + name};
    std::ranges::copy(session.Fetch(request, !name.empty(), error),
                      std::back_inserter(selection.objects));
    if (namespaced && !name.empty() && error.starts_with(kNotFoundLine) &&
        session.LacksNamespace()) {
      error = fmt::format("{}: namespaces \"{}\" not found\n", kNotFoundLine, session.ns());
    }
    if (!flags.IsOn("ignore-not-found") || !error.starts_with(kNotFoundLine)) {
      selection.errors += error;
    }
  }
  return selection;
}

}  // namespace whelk::mocks::internal
