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
constexpr auto kExperts = "the follower's experts outvote a single row";
constexpr auto kOutvoted = "one row is outvoted by the rest of its class";
constexpr auto kAbsorbed = "a correction is averaged away, or dropped from the sample";
constexpr auto kNoOrder = "nothing records which label came later";
constexpr auto kOneMean = "a small world is averaged into its class's mean";
constexpr auto kSampled = "a class keeps a uniform sample of its rows";
constexpr auto kRecent = "the follower trusts recent rows, which lack the small world";
constexpr auto kSilenced = "a change of meaning silences absent classes too";
constexpr auto kCountsRows = "landmarks and calibration count rows, not weights";
constexpr auto kNoPrior = "a class's total weight has no part in the vote";
constexpr auto kLight = "light rows are kept, and vote like any other";
constexpr auto kFollowWeights = "the follower counts rows, not weights";
constexpr auto kSorted = "each new class is taken for a change of meaning";
constexpr auto kPagesPile = "merging keeps every shard's pages";
constexpr auto kCovariance = "the shared covariance cannot give a class back";
constexpr auto kVote = "the vote stays calibrated on the forgotten rows";
constexpr auto kFollowTrace = "the follower keeps what it learned from the forgotten rows";
constexpr auto kTexts = "the columns keep every category's text";

const std::initializer_list<ExpectedFailure> kExpectedFailures{
    {"pixels_plain_law1_laterLabelWinsATie", kNoOrder},
    {"pixels_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"pixels_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"pixels_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"pixels_plain_law4_weightNearZeroIsNoRow", kLight},
    {"pixels_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"pixels_plain_law6_forgottenLabelIsNotInAnswers", kVote},
    {"pixels_plain_law6_forgottenPageIsNotInAnswers", kVote},

    {"pixels_follow_law1_correctionsTake", kExperts},
    {"pixels_follow_law1_weightierLabelWins", kExperts},
    {"pixels_follow_law1_laterLabelWinsATie", kNoOrder},
    {"pixels_follow_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"pixels_follow_law2_lastsBesideALargeWorld", kRecent},
    {"pixels_follow_law2_lastsWhileOthersMove", kSilenced},
    {"pixels_follow_law2_lastsThroughWrongLabels", kSilenced},
    {"pixels_follow_law4_weightThreeIsThreeRows", kFollowWeights},
    {"pixels_follow_law4_weightNearZeroIsNoRow", kFollowWeights},
    {"pixels_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"pixels_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"pixels_follow_law6_forgottenLabelIsNotInAnswers", kFollowTrace},
    {"pixels_follow_law6_forgottenPageIsNotInAnswers", kVote},

    {"features_plain_law1_laterLabelWinsATie", kNoOrder},
    {"features_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"features_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"features_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"features_plain_law4_weightNearZeroIsNoRow", kLight},
    {"features_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"features_plain_law6_forgottenLabelIsNotInAnswers", kVote},

    {"features_follow_law1_correctionsTake", kExperts},
    {"features_follow_law1_weightierLabelWins", kExperts},
    {"features_follow_law1_laterLabelWinsATie", kNoOrder},
    {"features_follow_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"features_follow_law2_lastsWhileOthersMove", kSilenced},
    {"features_follow_law2_lastsThroughWrongLabels", kSilenced},
    {"features_follow_law4_weightThreeIsThreeRows", kFollowWeights},
    {"features_follow_law4_weightNearZeroIsNoRow", kFollowWeights},
    {"features_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"features_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"features_follow_law6_forgottenLabelIsNotInAnswers", kFollowTrace},
    {"features_follow_law6_forgottenPageIsNotInAnswers", kVote},

    {"drawings_plain_law1_laterLabelWinsATie", kNoOrder},
    {"drawings_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"drawings_plain_law4_weightThreeIsThreeRows", kCountsRows},
    {"drawings_plain_law4_heavyClassGetsMoreAnswers", kNoPrior},
    {"drawings_plain_law4_weightNearZeroIsNoRow", kLight},
    {"drawings_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"drawings_plain_law6_forgottenLabelIsNotInAnswers", kVote},
    {"drawings_plain_law6_forgottenPageIsNotInAnswers", kVote},

    {"drawings_follow_law1_correctionsTake", kExperts},
    {"drawings_follow_law1_weightierLabelWins", kExperts},
    {"drawings_follow_law1_laterLabelWinsATie", kNoOrder},
    {"drawings_follow_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"drawings_follow_law2_lastsBesideALargeWorld", kRecent},
    {"drawings_follow_law2_lastsWhileOthersMove", kSilenced},
    {"drawings_follow_law4_weightThreeIsThreeRows", kFollowWeights},
    {"drawings_follow_law4_weightNearZeroIsNoRow", kFollowWeights},
    {"drawings_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"drawings_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"drawings_follow_law6_forgottenLabelIsNotInAnswers", kFollowTrace},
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
    {"photographs_follow_law1_correctionsTake", kExperts},
    {"photographs_follow_law1_weightierLabelWins", kExperts},
    {"photographs_follow_law1_laterLabelWinsATie", kNoOrder},
    {"photographs_follow_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"photographs_follow_law2_lastsBesideALargeWorld", kRecent},
    {"photographs_follow_law2_lastsWhileOthersMove", kSilenced},
    {"photographs_follow_law2_lastsThroughWrongLabels", kSilenced},
    {"photographs_follow_law4_weightThreeIsThreeRows", kFollowWeights},
    {"photographs_follow_law4_weightNearZeroIsNoRow", kFollowWeights},
    {"photographs_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"photographs_follow_law6_forgottenLabelIsNotInAnswers", kCovariance},
    {"photographs_follow_law6_forgottenLabelIsNotInBytes", kCovariance},
    {"photographs_follow_law6_forgottenPageIsNotInAnswers", kCovariance},
    {"photographs_follow_law6_forgottenPageIsNotInBytes", kCovariance},

    {"embeddings_follow_law1_correctionsTake", kExperts},
    {"embeddings_follow_law1_weightierLabelWins", kExperts},
    {"embeddings_follow_law1_laterLabelWinsATie", kNoOrder},
    {"embeddings_follow_law2_correctionsLastBesideOtherClasses", kExperts},
    {"embeddings_follow_law2_lastsBesideALargeWorld", kRecent},
    {"embeddings_follow_law2_lastsWhileOthersMove", kSilenced},
    {"embeddings_follow_law2_lastsThroughWrongLabels", kSilenced},
    {"embeddings_follow_law4_weightThreeIsThreeRows", kFollowWeights},
    {"embeddings_follow_law4_weightNearZeroIsNoRow", kFollowWeights},
    {"embeddings_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"embeddings_follow_law6_forgottenLabelIsNotInAnswers", kFollowTrace},

    {"table_plain_law1_correctionsTake", kOutvoted},
    {"table_plain_law1_laterLabelWinsATie", kNoOrder},
    {"table_plain_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"table_plain_law2_lastsBesideALargeWorld", kSampled},
    {"table_plain_law2_everyCategoryLasts", kSampled},
    {"table_plain_law4_weightNearZeroIsNoRow", kLight},
    {"table_plain_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"table_plain_law6_forgottenCategoryIsNotInBytes", kTexts},

    {"table_follow_law1_correctionsTake", kExperts},
    {"table_follow_law1_weightierLabelWins", kExperts},
    {"table_follow_law1_laterLabelWinsATie", kNoOrder},
    {"table_follow_law2_correctionsLastBesideOtherClasses", kAbsorbed},
    {"table_follow_law2_lastsBesideALargeWorld", kSampled},
    {"table_follow_law2_lastsWhileOthersMove", kSilenced},
    {"table_follow_law2_lastsThroughWrongLabels", kSilenced},
    {"table_follow_law2_everyCategoryLasts", kSampled},
    {"table_follow_law4_weightThreeIsThreeRows", kFollowWeights},
    {"table_follow_law4_weightNearZeroIsNoRow", kFollowWeights},
    {"table_follow_law5_sortingByClassHardlyMatters", kSorted},
    {"table_follow_law5_shardsAreNoLargerThanTheWhole", kPagesPile},
    {"table_follow_law6_forgottenLabelIsNotInAnswers", kFollowTrace},
    {"table_follow_law6_forgottenCategoryIsNotInBytes", kTexts},
};

}  // namespace atlas::contract
