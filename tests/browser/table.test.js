import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, buildPage, open, panel } from "./support.js";

const NAMED = "coins: 4, goal: same, moves: {Single: [1], Side: [1, 4], Diag: [1, 3]}";

/**
 * @param {string} keys
 * @param {string} figure
 */
const tablePage = (keys, figure) =>
  buildPage(`---\ntitle: Table\npuzzle: {kind: table, ${keys}}\n---\n{{ <figure name="${figure}" /> }}\n`);

/**
 * Opens the controls for a reader's own moves, on a phone.
 * @param {string} keys
 */
async function game(keys) {
  const page = await open(tablePage(keys, "setup"), { phone: true });
  const controls = panel(page, "Try your own moves");
  /** @param {string[]} names */
  const tap = async (...names) => {
    for (const name of names) await controls.getByRole("button", { name, exact: true }).tap();
    return controls.getByRole("status").innerText();
  };
  return { page, controls, tap };
}

test("the table holds out until the last of the seven moves", async () => {
  const { page, tap } = await game(NAMED);
  assert.match(await tap("Single"), /14 arrangements/);
  assert.match(await tap("Undo", "Diag", "Side", "Diag", "Single", "Diag", "Side"), /2 arrangements.*HTHT/);
  await assertAccessible(page);
  assert.match(await tap("Diag"), /won for certain, in 7 moves/);
  assert.match(await tap("Start again"), /After 0 moves, 14/);
});

test("a reader chooses places, up to the cap", async () => {
  const { tap } = await game("coins: 4, goal: same, max_flips: 2");
  assert.match(await tap("Place 1", "Place 2", "Place 3", "Make the move"), /from 1 to 2 places/);
  assert.match(await tap("Place 2", "Make the move"), /After 1 move, 12 arrangements/);
});

test("hands feel first, and then set", async () => {
  const { page, controls, tap } = await game("coins: 4, goal: same, hands: 2");
  assert.match(await tap("Place 1", "Place 3", "Feel these places"), /You feel (HT|TH)/);
  await assertAccessible(page);
  for (const place of ["Place 1", "Place 3"]) await controls.getByLabel(place).selectOption("H");
  assert.match(await tap("Set them"), /After 1 move, 6 arrangements/);
});

test("dials are turned by an amount", async () => {
  const { controls, tap } = await game("coins: 3, faces: 3");
  for (const place of [1, 2, 3]) await controls.getByLabel(`Place ${place}`).selectOption("+2");
  assert.match(await tap("Make the move"), /25 arrangements/);
});

test("the timeline is stepped through by keyboard", async () => {
  const page = await open(tablePage(NAMED, "timeline"));
  const controls = panel(page, "Step through the moves");
  await controls.getByRole("button", { name: "Next move" }).focus();
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  assert.match(await controls.getByRole("status").innerText(), /After move 1, Diag: 12 left \(A.* B\)/);
  assert.ok((await page.locator("svg:visible .play-dim").count()) > 0);
  await assertAccessible(page);
  await controls.getByRole("slider").press("End");
  assert.match(await controls.getByRole("status").innerText(), /nothing is left/);
  assert.equal(await page.locator(".play-dim").count(), 0);
});
