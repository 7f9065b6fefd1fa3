// The checks of tests/contract that means_model.hpp fails, and that a model of the library must
// pass. `ChartsModel` shows how, with `TaughtRows` and by folding pages.

// One row is outvoted by the rest of its class.
"means_plain_law1_correctionsTake",
"means_plain_law1_weightierLabelWins",
"means_plain_law1_laterLabelWinsATie",
"means_plain_law2_correctionsLastBesideOtherClasses",
// A small world is averaged into its class's mean.
"means_plain_law2_lastsBesideALargeWorld",
"means_follow_law2_lastsBesideALargeWorld",
// Merging keeps every shard's pages.
"means_plain_law5_shardsAreNoLargerThanTheWhole",
