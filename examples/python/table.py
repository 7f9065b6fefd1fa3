"""A table as it comes, with text, gaps and no scaling. Then a new class, without the old rows."""

import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score, train_test_split

from atlas_neuron import AtlasClassifier

wines, numbers = load_wine(return_X_y=True, as_frame=True)
grapes = numbers.map({0: "Barolo", 1: "Grignolino", 2: "Barbera"})
wines["hue"] = pd.cut(wines["hue"], 3, labels=["violet", "red", "brick"])
wines = wines.mask(np.random.default_rng(0).random(wines.shape) < 0.1)

print(f"five folds: {cross_val_score(AtlasClassifier(), wines, grapes).mean():.1%}")

train, test, train_grapes, test_grapes = train_test_split(wines, grapes, random_state=0)
is_new = train_grapes == "Barbera"
model = AtlasClassifier().fit(train[~is_new], train_grapes[~is_new])
print(f"Barbera is familiar: {model.familiar(test[test_grapes == 'Barbera']).mean():.1%}")

model.partial_fit(train[is_new], train_grapes[is_new])
print(f"with Barbera learned: {model.score(test, test_grapes):.1%}")

why = model.explain(test.iloc[0])
print(f"{why.label} and not {why.rival}, for its {' and '.join(list(why.columns)[:2])}")
