// The generated reference, as `scripts/build reference` leaves it.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { nativePages } from "../../tools/reference/native-pages.js";
import { root } from "../support/files.js";

const site = join(root, "web/dist/reference");
const html = new Map(
  globSync(join(site, "**/*.html")).map((page) => [page, readFileSync(page, "utf8")]),
);
const hasAnchor = (page, anchor) => html.get(join(site, page)).includes(` id="${anchor}"`);

test("the pages of options and of the command are those of today's programs", () => {
  for (const [path, text] of nativePages()) {
    assert.ok(
      readFileSync(path, "utf8") === text,
      `${path} is out of date: run scripts/build help`,
    );
  }
});

test("every export and every call of the JavaScript package has its place", async () => {
  for (const module of ["", "/worker", "/lab", "/locks"]) {
    const listed = html.get(join(site, `modules/atlas-neuron${module.replace("/", "_")}.html`));
    for (const name of Object.keys(await import(`atlas-neuron${module}`))) {
      assert.ok(listed.includes(` id="${name.toLowerCase()}"`), name);
    }
  }
  const { Neuron } = await import("atlas-neuron");
  for (const name of Object.getOwnPropertyNames(Neuron.prototype).slice(1)) {
    assert.ok(hasAnchor("classes/atlas-neuron.Neuron.html", name.toLowerCase()), name);
  }
});

test("so has every call of the Python classifiers, also those that they inherit", () => {
  const own = { "Python.html": "_classifier.py", "Python_with_River.html": "river.py" };
  for (const [page, file] of Object.entries(own)) {
    for (const source of [file, "_model.py"]) {
      const code = readFileSync(join(root, "python/atlas_neuron", source), "utf8");
      for (const [, name] of code.matchAll(/^ {4}def ([a-z]\w*)/gm)) {
        assert.ok(hasAnchor(`documents/${page}`, name), `${name} in ${page}`);
      }
    }
  }
});

test("its links are relative and lead somewhere, and it loads nothing from another host", () => {
  for (const [page, text] of html) {
    assert.doesNotMatch(text, /<(script|link|img) [^>]*"(https?:)?\/\//, page);
    // site-link.js mends "../", which leads back to the site.
    for (const [, link] of text.matchAll(/ (?:href|src)="(?!https?:|\.\.\/")([^"]*)"/g)) {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target), `${link} in ${page}`);
      if (anchor && html.has(target)) {
        assert.ok(html.get(target).includes(` id="${anchor}"`), `${link} in ${page}`);
      }
    }
  }
});
