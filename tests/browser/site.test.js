// The theme, search and the preview server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertAccessible, binary, build, folder, open } from "./support.js";

const COINS = `---
title: Twelve coins
tags: [weighing]
date: 2020-01-01
puzzle: {kind: weighing, coins: 12}
---
A café has a balance.[^1] \\[ ${"x + ".repeat(60)} y \\]

{% <spoiler> %}
The trick is a rotation.

{{ <figure /> }}
{{ <table name="cases" /> }}
{% </spoiler> %}

## Code
\`\`\`python
print("${"long ".repeat(40)}")  # A comment.
\`\`\`
## More
## The end

[^1]: A note.
`;

let built = "";
const site = () => (built ||= build(folder({ "content/a/coins.md": COINS, "content/hats.md": "Hats and a balance." })));

test("a figure in a fold has its full width, and nothing scrolls sideways", async () => {
  for (const phone of [false, true]) {
    const page = await open(join(site(), "a/coins.html"), { phone, script: false });
    assert.equal((await page.locator("figure svg:visible").first().boundingBox())?.width, phone ? 340 : 720);
    const overflow = await page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll(".figure-narrow")].map((box) => box.scrollWidth - box.clientWidth),
    );
    assert.deepEqual(overflow, [0, 0]);
  }
});

test("every kind of page is accessible, in light and in dark", async () => {
  for (const name of ["a/coins.html", "index.html", "tags/weighing.html", "404.html"]) {
    for (const dark of [false, true]) await assertAccessible(await open(join(site(), name), { dark, phone: dark }));
  }
});

test("print shows what is folded, and hides the navigation", async () => {
  const page = await open(join(site(), "a/coins.html"), { unfold: false });
  const isShown = () => page.locator("details > p").evaluate((paragraph) => paragraph.checkVisibility());
  assert.equal(await isShown(), false);
  await page.emulateMedia({ media: "print" });
  assert.equal(await isShown(), true);
  assert.equal(await page.locator("header.site").isVisible(), false);
});

test("search works from disk, and finds what is folded without showing it", async () => {
  const page = await open(join(site(), "a/coins.html"));
  await page.getByRole("link", { name: "Search" }).click();
  await page.waitForLoadState();
  /** @param {string} words */
  const find = async (words) => {
    await page.getByRole("searchbox").fill(words);
    return page.locator("#search-results a").allTextContents();
  };
  assert.deepEqual((await find("balance")).sort(), ["Hats", "Twelve coins"]);
  assert.deepEqual(await find("CAFE, balance?"), ["Twelve coins"]);
  assert.equal(await page.locator("mark").textContent(), "café");
  assert.equal(await page.getByRole("status").textContent(), "1 page found.");
  await assertAccessible(page);
  assert.deepEqual(await find("<zebra>"), []);
  assert.deepEqual(await find("rotation"), ["Twelve coins"]);
  assert.doesNotMatch(await page.locator("#search-results").innerText(), /rotation/);
  await page.locator("#search-results a").click();
  await page.waitForURL(/a\/coins\.html$/);
});

test("serve reloads on save, keeps the reader's place, and shows errors until they are mended", async (context) => {
  const root = folder({ "content/coins.md": COINS });
  const server = spawn(binary, ["serve", root, "--port", "0"]);
  context.after(() => server.kill());
  let terminal = "";
  server.stderr.on("data", (text) => (terminal += text));
  const [greeting] = await once(server.stdout, "data");
  const page = await open(`${/http:\S+/.exec(`${greeting}`)}coins.html`);
  /** @param {string} words */
  const save = (words) => writeFileSync(join(root, "content/coins.md"), COINS.replace("## The end", `## The end\n${words}`));

  await page.evaluate(() => document.fonts.ready.then(() => scrollTo(0, 1200)));
  save("New words.");
  await page.getByText("New words.").waitFor();
  await page.waitForFunction(() => Math.abs(scrollY - 1200) < 3 && document.querySelector("details")?.open);

  save("{{ puzzle.stesp }}");
  await page.getByRole("alert").getByText(/content\/coins\.md:\d+/).waitFor();
  save("Mended.");
  await page.getByText("Mended.").waitFor();
  await page.waitForFunction(() => Math.abs(scrollY - 1200) < 3);
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.match(terminal, /did you mean `steps`/);
});
