// The parts and wholes that a visitor of the locks page makes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generateFace, PerceptionMachine } from "atlas-neuron/locks";
import { classesOf, hierarchyOf } from "../../web/src/locks/own/hierarchy.ts";
import {
  addPart,
  BLANK,
  join,
  paint,
  removePart,
  rename,
  setExample,
  thingsOf,
} from "../../web/src/locks/own/painting.ts";
import { uniform } from "../support/files.js";

const edited = (...edits) => edits.reduce((painting, edit) => edit(painting), BLANK);

test("wholes of wholes make levels, and twins swap in a mirror", () => {
  const painting = edited(
    ...[2, 3].map(addPart),
    ...["Left eye", "right eye", "skin"].map((name, i) => rename(i + 1, name)),
    ...[join(1, 10), join(2, 10), rename(10, "eyes"), join(10, 11), join(3, 11)],
  );
  const { levels, mirror } = hierarchyOf(painting);
  assert.deepEqual(levels.slice(1), [
    { background: ["background"], eyes: ["Left eye", "right eye"], skin: ["skin"] },
    { background: ["background"], "whole 1": ["eyes", "skin"] },
  ]);
  assert.deepEqual(mirror, [["Left eye", "right eye"]]);
  assert.equal(join(11, 10)(painting), painting);
  assert.equal(classesOf(removePart(2)(removePart(1)(painting))).length, 2);
});

test("a stroke for a picture or a part that has gone is dropped", () => {
  const painting = edited(setExample({ id: 7 }));
  assert.equal(paint(7, { part: 1 })(painting).strokes.length, 1);
  assert.equal(paint(8, { part: 1 })(painting), painting);
  assert.equal(paint(7, { part: 2 })(painting), painting);
});

test("whatever is grouped, renamed and removed, the machine takes the hierarchy", async () => {
  const { picture, segmentation } = await generateFace(0);
  const example = { picture, segmentation: { ...segmentation, ids: new Uint8Array(96 * 96) } };
  const next = uniform(3);
  const any = (list) => list[Math.floor(next() * list.length)];
  const names = ["7", "__proto__", "left", "Left", "right", "left right", "whole 1", "<b>"];
  let [painting, deepest] = [BLANK, 0];
  for (let id = 2; id < 400; id++) {
    const [one, other] = [0, 1].map(() => any(thingsOf(painting).slice(1))?.id);
    const whole = any(painting.wholes)?.id;
    const edits = [addPart(id), addPart(id), removePart(one), rename(other, any(names))];
    painting = any([
      ...edits,
      join(one, whole),
      join(one, id),
      join(painting.wholes.at(-1)?.id, id),
    ])(painting);
    const machine = await PerceptionMachine.create(example, {
      hierarchy: hierarchyOf(painting),
      side: 8,
    });
    for (const [level, classes] of classesOf(painting).entries()) {
      const namesIn = (list) => list.map(({ name }) => name).sort();
      assert.deepEqual(namesIn(machine.taught()[level].classes), namesIn(classes));
    }
    deepest = Math.max(deepest, machine.taught().length);
    machine.dispose();
  }
  assert.ok(deepest >= 6, `${deepest}`);
});
