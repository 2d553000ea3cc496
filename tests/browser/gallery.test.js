import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, build, open, project } from "./support.js";

const output = build(project);
const pages = readdirSync(output, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".html"));

test("the gallery has pages, and none passes 2 MB", () => {
  assert.ok(pages.includes("index.html"));
  for (const name of pages) assert.ok(statSync(join(output, name)).size < 2e6, name);
});

test("all the play scripts together ship in under 25 KB", () => {
  const scripts = join(output, "theme/play");
  const names = readdirSync(scripts).filter((name) => name.endsWith(".js"));
  assert.ok(names.includes("core.js"));
  assert.ok(names.reduce((bytes, name) => bytes + statSync(join(scripts, name)).size, 0) < 25e3);
});

for (const name of pages.sort()) {
  for (const [screen, options] of Object.entries({ "a light desktop": {}, "a dark phone": { phone: true, dark: true } })) {
    test(`${name} is accessible and fits ${screen}`, async () => {
      const page = await open(join(output, name), options);
      await assertAccessible(page);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.ok(overflow <= 1, "the page scrolls sideways");
    });
  }
}
