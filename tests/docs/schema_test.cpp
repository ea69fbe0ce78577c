// Holds the schema against the reader. The reader's messages list the keys and the choices that it knows,
// so a planted mistake makes it show its tables.
#include <map>
#include <regex>
#include <set>

#include "docs/validator.h"
#include "support/scenes.h"

namespace parallax::test {
namespace {

using nlohmann::json;
using Pointer = json::json_pointer;
using Names = std::set<std::string>;
using Rules = std::vector<const json*>;

constexpr const char* kNonsense = "qqqqqqqq";

// A value in a sample scene, and the parts of the schema that may apply to it.
struct Spot {
  const json* scene;
  Pointer pointer;
  Rules rules;

  const json& value() const { return scene->at(pointer); }
  json with(const json& other) const {
    json changed = *scene;
    changed[pointer] = other;
    return changed;
  }
};

bool lists_keys(const json& rule) { return rule.value("additionalProperties", json()) == false; }

// The names after "choose from" in a message about the nonsense word.
Names choices_in(const std::string& message) {
  static const std::regex kList(fmt::format("\"{}\"; choose from (.*)", kNonsense));
  std::smatch list;
  Names names;
  if (!std::regex_search(message, list, kList)) return names;
  for (const std::string& name : json::parse("[" + list.str(1) + "]").get<Names>()) names.insert(name);
  return names;
}

class Schema : public testing::Test {
 protected:
  Schema() {
    work_.write("shot.json", R"({"duration": 900})");
    work_.write("packed.json", R"({"frames": {"walk-1.png": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
                                   "meta": {"image": "a.png"}})");
    for (json& sample : samples_) {
      if (!sample.contains("duration") && !sample.contains("shots")) {
        sample = {{"duration", 1}, {"layers", json::array({sample})}};
      }
      Rules rules;
      expand(schema_, rules);
      add_spots({&sample, Pointer(), rules});
    }
  }

  std::string reader_says(const json& scene) const {
    const auto file = std::make_shared<const SourceFile>(work_ / "scene.json", scene.dump());
    return error_of(
        [&] { read_scene(file, {}, [](const Video&) { return 900.0; }, {.most_keys_listed = SIZE_MAX}); });
  }

  // Every object in the schema that passes the test.
  std::set<const json*> rules_where(const std::function<bool(const json&)>& test) const {
    std::set<const json*> found;
    const std::function<void(const json&)> visit = [&](const json& rule) {
      if (rule.is_object() && test(rule)) found.insert(&rule);
      if (rule.is_structured()) std::for_each(rule.begin(), rule.end(), visit);
    };
    visit(schema_);
    return found;
  }

  void expand(const json& rule, Rules& rules) const {
    if (!rule.is_object()) return;
    rules.push_back(&rule);
    if (rule.contains("$ref")) expand(schema_.at(Pointer(rule["$ref"].get<std::string>().substr(1))), rules);
    if (!rule.contains("anyOf")) return;
    for (const json& branch : rule["anyOf"]) expand(branch, rules);
  }

  std::vector<Spot> spots_;

 private:
  void add_spots(const Spot& spot) {
    spots_.push_back(spot);
    if (!spot.value().is_structured()) return;
    for (const auto& member : spot.value().items()) {
      Spot child{spot.scene, spot.pointer / member.key()};
      const std::vector<Pointer> ways =
          spot.value().is_array()
              ? std::vector{Pointer("/items")}
              : std::vector{Pointer("/properties") / member.key(), Pointer("/additionalProperties")};
      for (const json* rule : spot.rules) {
        for (const Pointer& way : ways) {
          if (rule->contains(way)) expand(rule->at(way), child.rules);
        }
      }
      add_spots(child);
    }
  }

  Workspace work_;
  json schema_ = json::parse(read_file(schema_file(), limits::kJsonBytes));
  json samples_ =
      parse_with_comments(read_file(source_dir() / "tests/docs/every_key.json", limits::kJsonBytes));
};

TEST_F(Schema, HasTheKeysThatTheReaderAsksEachObjectFor) {
  std::map<const json*, Names> asked;
  for (const Spot& spot : spots_) {
    if (!spot.value().is_object()) continue;
    json changed = *spot.scene;
    changed[spot.pointer][kNonsense] = 1;
    const std::string message = reader_says(changed);
    if (message.find("unknown key") == std::string::npos) continue;  // Its keys are the user's own.
    const auto rule = std::find_if(spot.rules.begin(), spot.rules.end(), [&](const json* candidate) {
      return lists_keys(*candidate) && candidate->at("properties").contains(spot.value().begin().key());
    });
    ASSERT_NE(rule, spot.rules.end()) << "the schema has nothing for " << spot.value();
    asked[*rule].merge(choices_in(message));
  }
  for (const json* rule : rules_where(lists_keys)) {
    Names listed;
    for (const auto& property : rule->at("properties").items()) listed.insert(property.key());
    EXPECT_EQ(listed, asked[rule]) << "the schema's keys, and the reader's";
  }
}

TEST_F(Schema, HasTheChoicesThatTheReaderOffers) {
  std::set<const json*> unseen = rules_where([](const json& rule) { return rule.contains("enum"); });
  for (const Spot& spot : spots_) {
    if (!spot.value().is_string()) continue;
    Names listed;
    for (const json* rule : spot.rules) {
      listed.merge(rule->value("enum", Names()));
      unseen.erase(rule);
    }
    const std::string message = reader_says(spot.with(kNonsense));
    const bool is_choice = message.find(": unknown ") != std::string::npos;
    EXPECT_EQ(listed, is_choice ? choices_in(message) : Names()) << spot.pointer;
  }
  for (const json* rule : unseen) ADD_FAILURE() << "every_key.json has no sample of " << *rule;
}

TEST_F(Schema, DescribesEveryKey) {
  for (const json* object : rules_where(lists_keys)) {
    for (const auto& property : object->at("properties").items()) {
      Rules rules;
      expand(property.value(), rules);
      EXPECT_TRUE(rules.empty() ||
                  std::any_of(rules.begin(), rules.end(),
                              [](const json* rule) { return rule->contains("description"); }))
          << property.key();
    }
  }
}

// Each value in turn is replaced by others, by its default and by a variable, and left out. The schema must
// pass all that the reader does, and refuse a wrong type or a missing key. It may miss subtler mistakes.
TEST_F(Schema, AgreesWithTheReaderOnChangedScenes) {
  const json others =
      json::parse(R"([-1, 0, 1.5, 300, true, "text", [1, 2], {}, {"wave": [1, 1], "period": 1}])");
  const std::regex plain_mistake(
      "must be (a number|a whole number|true or|a pair|a list|an object|text|a file|one of|\\[x)[^0-9]*, not|"
      "the key \"(?!cell)\\w+\" is missing|has no content");
  std::vector<json> scenes;
  std::vector<std::string> verdicts;
  const auto add = [&](const json& scene) {
    const std::string verdict = reader_says(scene);
    if (verdict != "no error" && !std::regex_search(verdict, plain_mistake)) return;
    scenes.push_back(scene);
    verdicts.push_back(verdict);
  };
  std::set<Rules> tried;
  for (const Spot& spot : spots_) {
    if (spot.pointer.empty()) {
      EXPECT_EQ(reader_says(*spot.scene), "no error") << *spot.scene;
      add(*spot.scene);
    }
    if (spot.pointer.empty() || !tried.insert(spot.rules).second) continue;
    for (const json& other : others) add(spot.with(other));
    for (const json* rule : spot.rules) {
      if (rule->contains("default")) add(spot.with(rule->at("default")));
    }
    json with_variable = spot.with("{v}");
    with_variable["variables"]["v"] = spot.value();
    add(with_variable);
    add(spot.scene->patch(json::array({{{"op", "remove"}, {"path", spot.pointer.to_string()}}})));
  }
  ASSERT_GT(scenes.size(), 1000U);
  const std::vector<std::string> objections = schema_objections(scenes);
  for (size_t i = 0; i < scenes.size(); ++i) {
    EXPECT_EQ(objections[i].empty(), verdicts[i] == "no error")
        << scenes[i] << "\nreader: " << verdicts[i] << "\nschema: " << objections[i];
  }
}

TEST_F(Schema, PassesEveryExampleScene) {
  std::vector<fs::path> files;
  std::vector<json> scenes;
  for (const auto& entry : fs::recursive_directory_iterator(source_dir() / "scenes")) {
    if (entry.path().extension() != ".json") continue;
    const json document = parse_with_comments(read_file(entry, limits::kJsonBytes));
    if (!document.contains("layers") && !document.contains("shots")) continue;  // A sprite sheet, or rows.
    files.push_back(entry);
    scenes.push_back(document);
  }
  ASSERT_FALSE(scenes.empty());
  const std::vector<std::string> objections = schema_objections(scenes);
  for (size_t i = 0; i < scenes.size(); ++i) EXPECT_EQ(objections[i], "") << files[i];
}

}  // namespace
}  // namespace parallax::test
