// A support desk's untidy exports: labelled, answered and given back with no row lost.
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import Papa from "papaparse";
import { settled, test } from "../fixtures.ts";
import { button } from "../hand.ts";
import {
  download,
  downloadAfter,
  expectClasses,
  type Files,
  give,
  openFiles,
  photo,
  startProject,
  stored,
  take,
  unzip,
  zip,
} from "./steps.ts";

const TAUGHT = `101;Where is my new card, please?;Delivery
102;The card never came;Delivery
103;;Delivery
104;It has been a week and no card has arrived;delivery
105;I was charged twice;Billing
106;"Two things:
the fee is wrong, and so is the rate";Billing
107;Can I pay in instalments?;
108;Why is there an extra fee?;BILLING
109;i was charged TWICE;Billing
`;

const TOPICS = {
  Delivery: [
    "When will my card arrive",
    "My card is still not here",
    "Can I track my card",
    "Has the card been posted",
    "The card got lost in the mail",
    "How long does delivery take",
    "Can you send the card to my office",
  ],
  Billing: [
    "I see a double charge",
    "You took a fee, why",
    "My statement has a wrong charge",
    "What is this extra pound on my bill",
    "I paid too much for a transfer",
    "The exchange rate cost me more",
    "Please refund the second payment",
  ],
  Passcode: [
    "I forgot my passcode",
    "How do I reset my password",
    "My passcode does not work",
    "The app rejects my login code",
    "I need a new password",
    "I am locked out of the app",
    "Can I change my secret code",
  ],
};
const MESSAGES = new Map(
  ["?", ", please?", "? Thanks."].flatMap((ending) =>
    Object.entries(TOPICS).flatMap(([topic, all]) =>
      all.map((it) => [it + ending, topic] as const),
    ),
  ),
);
const ODD_ROWS = [
  "901;;Ann",
  ";;",
  '902;"The 27"" screen says:\nI forgot my passcode";Bo',
  "903;when will my card ARRIVE?",
  "904;Wo bleibt denn meine neue Karte, bitte schön?;Cy",
];
const ROWS = [...MESSAGES.keys()].map((text, i) => `${i + 1};${text};Di`);
const PILE = ["Ticket;Customer message;Agent", ...ROWS.toSpliced(3, 0, ...ODD_ROWS), ""].join(
  "\r\n",
);

const cellsOf = (csv: string) =>
  Papa.parse<string[]>(csv.replace(/\r\n$/, ""), { delimiter: ";", newline: "\r\n" }).data;

const notesIn = async (saved: Buffer) => JSON.parse(String((await unzip(saved))["project.json"]));

test("an export is labelled as a pile, and comes back row for row @mouse", async ({ page }) => {
  const useColumns = () => button(page, "Use these columns").click();
  await openFiles(page, { "taught.csv": TAUGHT });
  await expect(page.getByLabel("Messages", { exact: true })).toHaveValue("1");
  await useColumns();
  await expect(page.locator(".problems")).toContainText(
    /Added 6 sentences. Left out 3 rows, 1 as a copy.*row 3: it is empty.*row 7: it has no class.*row 9: it is in “Billing”/,
  );
  await button(page, "Join them").first().click();
  await expectClasses(page, ["Delivery: 3", "Billing: 3"]);
  await give(button(page, "Import a CSV"), { "again.csv": TAUGHT });
  await useColumns();
  await expect(page.locator(".problems")).toContainText("Added 0 sentences. Left out 9 rows, 7 as");
  await button(page, "Dismiss").click();

  await page.getByLabel("Try a sentence").fill("THE CARD NEVER CAME");
  await button(page, "It’s this Billing").click();
  await expectClasses(page, ["Delivery: 2", "Billing: 4"]);
  await button(page, "It’s right in Billing").first().click();
  await expect(page.getByTestId("last-step")).toHaveText("Confirmed the sentence as right.");
  await page.getByRole("slider").press("End");
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("slider")).toHaveValue("4");
  for (let steps = 0; steps < 2; steps++) await page.keyboard.press("Control+z");
  await expectClasses(page, ["Delivery: 3", "Billing: 3"]);

  await page.getByRole("link", { name: "Label a pile" }).click();
  await give(button(page, "Open a pile"), { "tickets.csv": PILE });
  await useColumns();
  await expect(page.locator(".problems")).toContainText("row 5: it is empty");
  await button(page, "Dismiss").click();
  const [item, guesses] = [
    page.getByTestId("item").locator(".sentence"),
    page.locator(".guesses button"),
  ];
  const labelled = new Set<string>();
  while (labelled.size < 30) {
    await expect(guesses.first()).toBeEnabled();
    const text = await item.innerText();
    const topic = MESSAGES.get(text);
    const place = (await guesses.locator("span").allInnerTexts()).indexOf(topic ?? "");
    await page.keyboard.press(!topic ? "s" : place < 0 ? "o" : String(place + 1));
    if (topic && place < 0) await page.keyboard.type(`${topic}\n`);
    if (topic) labelled.add(text);
    await expect(item).not.toHaveText(text);
    if (!topic || labelled.size > 1) continue;
    await page.keyboard.press("Control+z");
    await expect(item).toHaveText(text);
    await page.keyboard.press("Control+Shift+z");
    await expect(item).not.toHaveText(text);
  }
  await page.getByLabel("this many should be right").selectOption("0.8");
  await stored(page);
  await page.reload();
  await expect(page.getByTestId("coverage")).toContainText(/30 of 65 sentences.*sure of [1-9]/);
  await expect(page.getByText("1 of them does not look like English")).toBeVisible();
  await settled(page);
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

  const output = cellsOf(String(await download(page, "Download with answers")));
  expect(output.map((row) => row.slice(0, 3))).toEqual(
    cellsOf(PILE).map(([id, text, agent = ""]) => [id, text, agent]),
  );
  expect(output[0]?.slice(3)).toEqual(["answer", "closest class", "probability", "note"]);
  for (const [, text = "", , answer, , , note] of output.slice(1)) {
    if (MESSAGES.has(text)) expect(note === "labelled by you", text).toBe(labelled.has(text));
    if (MESSAGES.has(text) && note !== "not sure") expect(answer, text).toBe(MESSAGES.get(text));
    if (text === "") expect([answer, note]).toEqual(["", "it is empty"]);
  }
  const answerTo = (ticket: string) => output.find(([id]) => id === ticket)?.slice(3);
  expect(answerTo("903")).toEqual(answerTo("1"));
  expect(answerTo("904")?.[3]).toContain("English");

  await page.getByRole("link", { name: "Classes" }).click();
  await page.getByLabel("Try a sentence").fill("I was charged twice");
  await button(page, "It’s this Delivery").click();
  await button(page, "It’s right in Delivery").first().click();
  await page.getByLabel("Try a sentence").fill("I was charged twice");
  await button(page, "It’s this Billing").click();
  const saved = await download(page, "Save the project");
  expect((await notesIn(saved)).confirmed).toHaveLength(1);
  await openFiles(page, { "saved.zip": saved });
  await stored(page);
  await expect(page.getByTestId("estimate")).toContainText("of 36");
  expect(await notesIn(await download(page, "Save the project"))).toEqual({
    ...(await notesIn(saved)),
    name: "taught 2",
  });
  await page.getByRole("link", { name: "Label a pile" }).click();
  await expect(page.getByTestId("coverage")).toContainText("30 of 65 sentences");
});

test("a pile of sounds is labelled, saved and opened again whole @mouse", async ({ page }) => {
  const files: Files = { "broken.wav": "no sound" };
  for (const noise of ["whistle", "buzz"] as const) {
    for (const way of [1, 2, 3]) files[`${noise} ${way}.wav`] = await take(noise, [way]);
  }
  files["buzz again.wav"] = files["buzz 1.wav"] as Buffer;
  await openFiles(page, { "pile.zip": await zip(files) });
  await button(page, "Dismiss").click();
  const item = page.getByTestId("item").getByRole("button");
  for (const labelled of [1, 2, 3, 4]) {
    const [, name = ""] = String(await item.getAttribute("aria-label")).split(" ");
    await page.getByLabel("Another or a new class").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("coverage")).toContainText(`${labelled} of 6 sounds`);
  }
  const answers = String(await download(page, "Download with answers"));
  const rows = Papa.parse<Record<string, string>>(answers.trim(), { header: true }).data;
  expect(rows.map((row) => [row.file, row["closest class"]])).toEqual(
    Object.keys(files).map((file) => [file, file.match(/^\w+(?= )/)?.[0] ?? ""]),
  );

  await page.getByRole("link", { name: "Classes" }).click();
  const saved = await download(page, "Save the project");
  expect(Object.keys(await unzip(saved)).filter((it) => it.startsWith(".pile/"))).toHaveLength(2);
  await openFiles(page, { "saved.zip": saved });
  await page.getByRole("link", { name: "Label a pile" }).click();
  await expect(page.getByTestId("coverage")).toContainText("4 of 6 sounds");
  expect(String(await download(page, "Download with answers"))).toBe(answers);
});

test("photos are kept where Blobs are refused, and a long job stops or outlasts the project @mouse", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      if (value.content instanceof Blob) throw new DOMException("No Blobs", "UnknownError");
      if (value.name === "refused.jpg") throw new DOMException("", "QuotaExceededError");
      return put.call(this, value, key);
    };
  });
  const [ring, fence] = [await photo("ring", 1), await photo("fence", 1)];
  await startProject(page, "Photos", ["ring", "fence"]);
  await give(button(page, "Add files to ring"), { "refused.jpg": await photo("ring", 2) });
  await expect(page.getByRole("alert")).toContainText("storage is full");
  const dropbox = {
    "/": "",
    "project.json": "// of an editor",
    "ring/a.jpg": ring,
    "ring/b.jpg": fence,
  };
  await give(button(page, "Import a zip"), { "dropbox.zip": await zip(dropbox) });
  await expectClasses(page, ["ring: 3", "fence: 0"]);
  await give(button(page, "Try a photo"), { "same.jpg": fence });
  await button(page, "It’s this fence").click();
  await expectClasses(page, ["ring: 2", "fence: 1"]);
  await expect(page.getByTestId("answer")).toHaveText("fence");
  await give(button(page, "Try a photo"), { "broken.jpg": "no picture" });
  await expect(page.getByTestId("answer")).toHaveText("Try a photo.");
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expectClasses(page, ["ring: 2", "fence: 1"]);
  await expect(button(page, "Not stored")).toBeVisible();
  await settled(page);

  const rings = (count: number) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`${i}.jpg`, i ? ring : "broken"]));
  const linesAfter = async (count: number, act: () => Promise<void>) => {
    const csv = await downloadAfter(page, async () => {
      await give(button(page, "Label files"), rings(count));
      await button(page, "Stop labelling").waitFor();
      await act();
    });
    return String(csv).trim().split("\r\n").slice(1);
  };
  const stopped = await linesAfter(100, () => button(page, "Stop labelling").click());
  expect(stopped.map((line) => line.split(",")[0])).toEqual(Object.keys(rings(100)));
  expect(stopped[0]).toContain("damaged");
  expect(stopped.at(-1)).toContain("stopped before this row");
  const answered = stopped.filter((line) => line.includes(",ring,")).length;
  await expect(page.locator(".problems")).toContainText(`stopped after ${answered} photo`);
  await button(page, "Dismiss").click();

  const whole = await linesAfter(8, async () => {
    await button(page, "Remove ring").click();
    await page.getByRole("link", { name: "Projects" }).click();
  });
  expect(whole.filter((line) => line.includes(",ring,"))).toHaveLength(7);
});

test("a long name moves nothing, and the focus stays in sight @touch", async ({ page, hand }) => {
  const name = "A very long name for a class, is it not?";
  await startProject(page, "Drawings", [name, "short"]);
  const width = async () => (await page.getByTestId("pad").boundingBox())?.width;
  const before = await width();
  await hand.draw([
    [
      [20, 20],
      [80, 80],
    ],
  ]);
  await hand.press(`It’s this ${name}`);
  await expect(page.getByTestId("answer")).toHaveText(name);
  expect(await width()).toBe(before);
  for (let presses = 0; presses < 22; presses++) {
    await page.keyboard.press("Tab");
    const hidden = await page.evaluate(() => {
      const [it, bar] = [document.activeElement, document.querySelector(".history-bar")];
      if (!it || !bar || bar.contains(it) || !bar.parentElement?.contains(it)) return false;
      return it.getBoundingClientRect().bottom > bar.getBoundingClientRect().top + 1;
    });
    expect(hidden).toBe(false);
  }
});
