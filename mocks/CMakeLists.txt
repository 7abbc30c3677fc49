whelk_part(mocks . PUBLIC whelk::sandbox PRIVATE nlohmann_json::nlohmann_json)
