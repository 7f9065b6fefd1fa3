from agreement import agreement
from part import run_part
from races import batches, turns
from sizes import sizes

run_part({"scikit-learn": batches, "river": turns, "sizes": sizes, "agreement": agreement})
