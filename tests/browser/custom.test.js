// Playing a custom puzzle on its board.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, buildPage, open } from "./support.js";

/**
 * Opens a page with one figure of the puzzle that has these rules.
 * @param {string} figure
 * @param {string[]} rules
 */
function pageOf(figure, rules, options = {}) {
  const puzzle = `puzzle:\n  kind: custom\n  words: {win: caught}\n  rules: |\n    ${rules.join("\n    ")}`;
  return open(buildPage(`---\ntitle: Play\n${puzzle}\n---\n{{ <figure name="${figure}" /> }}\n`), options);
}

const FOX = [
  "cases = range(1, 6)",
  "actions = cases",
  "def wins(fox, hole): return fox == hole",
  "def change(fox, hole): return either([h for h in (fox - 1, fox + 1) if h in cases])",
];
const ONE_EGG = [
  "cases = [(safe, 1) for safe in range(4)]",
  "actions = [1, 2, 3]",
  "def allowed(case, floor): return case[1] > 0",
  "def observe(case, floor): return '<b>breaks' if floor > case[0] else 'survives'",
  "def change(case, floor): return (case[0], int(floor <= case[0]))",
  "def answer(case): return case[0]",
];

/**
 * Takes the actions, and gives what the page then says.
 * @param {import("playwright-core").Page} page
 * @param {number[]} actions
 */
async function play(page, ...actions) {
  for (const action of actions) {
    await page.getByLabel("Your step").selectOption(`${action}`);
    await page.getByRole("button", { name: "Play it" }).press("Enter");
  }
  return page.getByRole("status").innerText();
}

test("the opponent dodges until no case is left", async () => {
  const page = await pageOf("board", FOX);
  assert.match(await play(page, 2), /4 cases still possible/);
  assert.deepEqual(await page.locator(".figure-wide .play-dim").allTextContents(), ["1"]);
  assert.match(await play(page, 3, 4, 2, 3, 4), /Done in 6 steps: caught\. The best possible is 6/);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Take back" }).click();
  assert.match(await play(page), /1 case still possible/);
  await page.getByRole("button", { name: "Start again" }).click();
  assert.equal(await page.locator(".play-dim, .play li").count(), 0);
});

test("a forbidden action is refused, and an answer ends the game", async () => {
  const page = await pageOf("board", ONE_EGG, { phone: true, dark: true });
  assert.match(await play(page, 3), /3: <b>breaks\. 3 cases/);
  assert.match(await play(page, 1), /do not allow/);
  await page.getByRole("button", { name: "Start again" }).tap();
  assert.match(await play(page, 1, 2, 3), /Done in 3 steps/);
  await assertAccessible(page);
});

test("the tree and the timeline get their controls", async () => {
  for (const page of [await pageOf("tree", ONE_EGG), await pageOf("timeline", FOX)]) {
    assert.equal(await page.locator("figure .play").count(), 1);
    await assertAccessible(page);
  }
});

test("without script the board still lists the cases", async () => {
  const page = await pageOf("board", FOX, { script: false, unfold: false });
  assert.equal(await page.locator(".figure-wide [data-tile]").count(), 5);
  assert.equal(await page.locator(".play").count(), 0);
});
