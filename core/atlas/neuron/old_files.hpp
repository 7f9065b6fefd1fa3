// What files of earlier versions hold differently. docs/file-format.md lists it.
#pragma once

#include "atlas/model/model.hpp"
#include "atlas/neuron/settings.hpp"

namespace atlas {

/// Call after the section `settings` has been read.
void upgradeSettings(Reader& in, std::span<const std::string> labels, Settings& settings);

/// `Model::read` for a file of any version.
void readModel(Reader& in, const Settings& settings, Model& model);

}  // namespace atlas
