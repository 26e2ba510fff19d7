"""The peer of mixture.ts: scikit-learn with its defaults. Reads points as JSON, and prints its time and BIC curve."""

import json
import sys
import time

import numpy as np
from sklearn.mixture import GaussianMixture

points = np.array(json.load(sys.stdin))


def curve():
    return [GaussianMixture(k, random_state=0).fit(points).bic(points) for k in range(1, 16)]


GaussianMixture(2).fit(points[:100])  # Loads the libraries that fitting needs.
start = time.process_time()
bics = curve()
print(json.dumps({"seconds": time.process_time() - start, "bics": bics}))
