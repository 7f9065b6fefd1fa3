#pragma once

#include <vector>

#include "atlas/forking/fork_policy.hpp"

namespace atlas {

/// The lesson as the budget allows it: a class that there is no room for on the lesson's page is
/// learned on the newest page that already has it.
std::vector<Lesson> withinBudget(const Atlas& atlas, Lesson lesson);

}  // namespace atlas
