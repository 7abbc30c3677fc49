// Implements the mock's `kubectl get`.
#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/printers.hpp>
#include <whelk/mocks/kubectl/selection.hpp>
#include <whelk/mocks/kubectl/session.hpp>
#include <whelk/mocks/kubectl/sort_by.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

std::string Rendered(const Document& document, const std::string& text) {
  if (text.empty()) throw Error("template format specified but no template given");
  jsonpath::Template actions;
  try {
    actions = jsonpath::Parse(text);
  } catch (const Error& error) {
    throw Error(fmt::format("error parsing jsonpath {}, {}", text, error.what()));
  }
  try {
    return document.Render(actions);
  } catch (const NotModelled&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format(
        "error executing jsonpath {}: Error executing template: {}. Printing more information "
        "for debugging the template:\n\ttemplate was:\n\t\t{}\n\tobject given to jsonpath engine "
        "was:\n\t\t{}\n\n",
        GoQuoted(text), error.what(), text, GoSyntax(document.value())));
  }
}

std::string Tables(const Session& session, const Selection& selection) {
  const Flags& flags = session.flags();
  TableStyle style{.wide = flags.Text("output") == "wide",
                   .headers = !flags.IsOn("no-headers"),
                   .labels = flags.IsOn("show-labels"),
                   .kinds = selection.several_types};
  const auto type_of = [&](const Document& object) {
    return FindKind(session.catalog().types, ApiGroupOf(object.value()),
                    TextAt(object.value(), "kind"));
  };
  std::vector<std::string> tables;
  for (auto first = selection.objects.begin(); first != selection.objects.end();) {
    const ResourceType* type = type_of(*first);
    const auto last = std::find_if(first, selection.objects.end(),
                                   [&](const Document& object) { return type_of(object) != type; });
    if (type->kind == "FlowSchema") throw NotModelled("the order of flow schemas");
    style.namespaces = selection.with_namespaces.contains(type);
    tables.push_back(Table(*type, {first, last}, style, session.time()));
    first = last;
  }
  return Join(tables, style.headers ? "\n" : "");
}

std::string Formatted(const Session& session, const Selection& selection) {
  const std::string output = session.flags().Text("output");
  const std::string format = Split(output, '=')[0];
  const std::string argument = output.substr(std::min(output.size(), format.size() + 1));
  std::vector<Document> objects = selection.objects;
  if (PrintsTable(session.flags())) return Tables(session, selection);
  if (output == "name") {
    std::string names;
    for (const Document& object : objects) names += QualifiedName(object) + "\n";
    return names;
  }
  if (format == "custom-columns") {
    return CustomTable(objects, argument, !session.flags().IsOn("no-headers"));
  }
  if (output == "json" || format == "jsonpath") {
    if (selection.single && objects.empty()) return "";
    if (output == "json" && !session.flags().IsOn("show-managed-fields")) {
      for (Document& object : objects) object = object.WithoutManagedFields();
    }
    const Document document = selection.single ? objects[0] : Document::ListOf(objects);
    return output == "json" ? GoJson(document.value(), 4) + "\n" : Rendered(document, argument);
  }
  constexpr const char* kFormats =
      "custom-columns custom-columns-file go-template go-template-file json jsonpath "
      "jsonpath-as-json jsonpath-file name template templatefile wide yaml";
  if (IsOneOf(format, kFormats) || format == "kyaml")
    throw NotModelled("the output format " + format);
  throw Error(fmt::format(
      "unable to match a printer suitable for the output format \"{}\", allowed formats are: {}",
      output, ReplaceAll(kFormats, " ", ",")));
}

void GetRaw(Session& session) {
  const Flags& flags = session.flags();
  if (!flags.operands().empty()) throw Error("arguments may not be passed when --raw is specified");
  if (!flags.Text("selector").empty()) {
    throw Error(
        "--raw may not be specified with other flags that filter the server request or "
        "alter the output");
  }
  if (!flags.Text("output").empty()) throw Error("--raw and --output are mutually exclusive");
  const std::string target = flags.Text("raw");
  if (!target.starts_with('/')) {
    if (Contains(target, ":")) throw NotModelled("--raw with a whole URL");
    throw Error(fmt::format("--raw must be a valid URL path: parse {}: invalid URI for request",
                            GoQuoted(target)));
  }
  session.StreamRaw(ParseTarget(target));
}

}  // namespace

bool PrintsTable(const Flags& flags) { return IsOneOf(flags.Text("output"), {"", "wide"}); }

std::string EmptyListText(const Session& session) {
  if (session.flags().Text("output") == "yaml") {
    return "apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: \"\"\n";
  }
  try {
    return Formatted(session, {});
  } catch (const NotModelled&) {
    return "";
  }
}

void Get(Session& session) {
  const Flags& flags = session.flags();
  if (!flags.Text("raw").empty()) return GetRaw(session);
  for (const char* name : {"allow-missing-template-keys", "server-print"}) {
    if (flags.Has(name) && !flags.IsOn(name)) throw NotModelled(fmt::format("--{}=false", name));
  }
  if (flags.operands().empty()) {
    session.reply().Err(
        fmt::format("You must specify the type of resource to get. {}\n\n", kTypesHint));
    throw Error(
        "Required resource not specified.\nUse \"kubectl explain <resource>\" for a detailed "
        "description of that resource (e.g. kubectl explain pods).\nSee 'kubectl get -h' for help "
        "and examples");
  }
  Selection selection = Select(session);
  const bool table = PrintsTable(flags);
  if (const std::string key = flags.Text("sort-by"); !key.empty()) {
    const bool exact = session.catalog().loaded;
    if (exact && selection.several_types) throw NotModelled("sorting several types");
    SortBy(selection.objects, key, table, exact);
  }
  session.reply().Out(Formatted(session, selection));
  if (!selection.errors.empty()) {
    session.reply().Err(selection.errors).Exit(1);
  } else if (table && selection.objects.empty() && !flags.IsOn("ignore-not-found")) {
    session.reply().Err(selection.nothing);
  }
}

}  // namespace whelk::mocks::internal
