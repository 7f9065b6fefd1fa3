from loop import fit, loop
from part import run_part
from picking import pick
from suspects import suspects

run_part({"loop": loop, "fit": fit, "pick": pick, "suspects": suspects})
