// Each function writes the derivative, by every logit, of `weight` times a mean over the rows.
#pragma once

#include <vector>

#include "atlas/math/matrix.hpp"
#include "atlas/streams/learner.hpp"

namespace atlas {

/// The classes that take part in a softmax. Empty for all.
using ClassMask = std::vector<bool>;

void crossEntropyErrors(ConstView logits, LabelSpan labels, float weight, View errors,
                        const ClassMask& mask = {});

/// Of the squared difference, averaged over the classes too.
void squaredErrors(ConstView logits, ConstView targets, float weight, View errors);

/// Of the cross-entropy between two softmaxes at one temperature. Adds to `errors`.
void addDistillationErrors(ConstView logits, ConstView teacher, float temperature, float weight,
                           View errors, const ClassMask& mask);

}  // namespace atlas
