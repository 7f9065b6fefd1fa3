"""A table's rows, split for training and testing."""

from pathlib import Path

import pandas as pd
from sklearn.model_selection import StratifiedKFold

MOST_ROWS_FOR_ALL_FOLDS = 2500

type Fold = tuple[pd.DataFrame, pd.DataFrame]


def read_table(path: Path) -> pd.DataFrame:
    """The last column becomes `label`, as text."""
    table = pd.read_csv(path)
    labels = table.pop(table.columns[-1]).astype(str)
    return pd.concat([table, labels.rename("label")], axis="columns")


def folds_of(table: pd.DataFrame, seed: int, rare: bool) -> list[Fold]:
    """Five stratified folds, or the first of them for a large table. Rare classes need all."""
    splits = StratifiedKFold(5, shuffle=True, random_state=seed).split(table, table["label"])
    folds = [(table.iloc[train], table.iloc[test]) for train, test in splits]
    return folds if rare or len(table) <= MOST_ROWS_FOR_ALL_FOLDS else folds[:1]
