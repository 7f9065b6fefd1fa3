// The checks that fail today. One that passes fails the suite until it is taken off this list.
#pragma once

#include <initializer_list>
#include <string_view>

namespace atlas::contract {

struct ExpectedFailure {
  std::string_view test;
  std::string_view cause;
};

constexpr auto kLayerWaits = "no answer until the patch layer has 1,000 images or a flush";
constexpr auto kOutvoted = "one row is outvoted by the rest of its class";
constexpr auto kAbsorbed = "a correction is averaged away, or dropped from the sample";
constexpr auto kNoOrder = "nothing records which label came later";
constexpr auto kOneMean = "a small world is averaged into its class's mean";
constexpr auto kCountsRows = "landmarks and calibration count rows, not weights";
constexpr auto kNoPrior = "a class's total weight has no part in the vote";
constexpr auto kLight = "light rows are kept, and vote like any other";
constexpr auto kSorted =
    "the experts lift shuffled charts by five points, and cannot help sorted ones";
constexpr auto kPagesPile = "merging keeps every shard's pages";
constexpr auto kCovariance = "the shared covariance cannot give a class back";
constexpr auto kVote = "the vote stays calibrated on the forgotten rows";

const std::initializer_list<ExpectedFailure> kExpectedFailures{
    {"pixels_plain_law1_laterLabelWinsATie", kNoOrder},
    {"pixels_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"pixels_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"pixels_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"pixels_plain_law4_weightNearZeroIsNoRow", kLight},
    {"pixels_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"pixels_plain_law6_forgottenLabelIsNotInAnswers", kVote},
    {"pixels_plain_law6_forgottenPageIsNotInAnswers", kVote},

    {"pixels_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"pixels_follow_law6_forgottenLabelIsNotInAnswers", kVote},
    {"pixels_follow_law6_forgottenPageIsNotInAnswers", kVote},

    {"features_plain_law1_laterLabelWinsATie", kNoOrder},
    {"features_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"features_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"features_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"features_plain_law4_weightNearZeroIsNoRow", kLight},
    {"features_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"features_plain_law6_forgottenLabelIsNotInAnswers", kVote},

    {"features_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"features_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"features_follow_law6_forgottenLabelIsNotInAnswers", kVote},
    {"features_follow_law6_forgottenPageIsNotInAnswers", kVote},

    {"drawings_plain_law1_laterLabelWinsATie", kNoOrder},
    {"drawings_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"drawings_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"drawings_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"drawings_plain_law4_weightNearZeroIsNoRow", kLight},
    {"drawings_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"drawings_plain_law6_forgottenLabelIsNotInAnswers", kVote},
    {"drawings_plain_law6_forgottenPageIsNotInAnswers", kVote},

    {"drawings_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"drawings_follow_law6_forgottenLabelIsNotInAnswers", kVote},
    {"drawings_follow_law6_forgottenPageIsNotInAnswers", kVote},

    {"photographs_plain_law1_firstLessonTakes", kLayerWaits},
    {"photographs_plain_law1_correctionsTake", kOutvoted},
    {"photographs_plain_law1_weightierLabelWins", kOutvoted},
    {"photographs_plain_law1_laterLabelWinsATie", kNoOrder},
    {"photographs_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"photographs_plain_law2_lastsBesideALargeWorld", kOneMean},
    {"photographs_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"photographs_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"photographs_plain_law4_weightNearZeroIsNoRow", kLight},
    {"photographs_plain_law6_forgottenLabelIsNotInAnswers", kCovariance},
    {"photographs_plain_law6_forgottenLabelIsNotInBytes", kCovariance},
    {"photographs_plain_law6_forgottenPageIsNotInAnswers", kCovariance},
    {"photographs_plain_law6_forgottenPageIsNotInBytes", kCovariance},

    {"photographs_follow_law1_firstLessonTakes", kLayerWaits},
    {"photographs_follow_law2_lastsBesideALargeWorld", kOneMean},
    {"photographs_follow_law6_forgottenLabelIsNotInAnswers", kCovariance},
    {"photographs_follow_law6_forgottenLabelIsNotInBytes", kCovariance},
    {"photographs_follow_law6_forgottenPageIsNotInAnswers", kCovariance},
    {"photographs_follow_law6_forgottenPageIsNotInBytes", kCovariance},

};

}  // namespace atlas::contract
