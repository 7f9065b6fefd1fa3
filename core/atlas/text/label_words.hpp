#pragma once

#include <string>
#include <string_view>

namespace atlas {

/// A label as a phrase: "card_not_working" and "CardNotWorking" give "card not working". Empty for
/// one that says nothing of its class, such as "7", "B" or "Class 2".
std::string wordsOfLabel(std::string_view label);

}  // namespace atlas
