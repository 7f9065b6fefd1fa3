// How the teaching page reads tables, and gives them back with answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readText } from "../../web/src/teach/files/sentences.ts";
import { answeredSheet } from "../../web/src/teach/files/sheet.ts";

const asGuessed = async ({ readings, guess }) => readings.get(guess).layout;
const open = (contents, name = "a.csv") => readText(name, new Blob([contents]), asGuessed);
const read = async (...file) =>
  (await open(...file)).sentences
    .filter(({ blank }) => !blank)
    .map(({ text, label, flaw }) => flaw ?? (label ? [text, label] : text));

test("a table gives the same sentences however it was saved", async () => {
  const expected = [
    ["Rain, or sun?", "météo"],
    ["Is it cold", "météo"],
    ["Wake me", "1"],
    ["Set an alarm", "1"],
  ];
  const lines = (row) => expected.map(([text, label], i) => row(text, label, 4711 + i)).join("\n");
  const plain = lines((text, label) => `${text};${label}`);
  for (const csv of [
    `text,label\n${lines((text, label) => `"${text}",${label}`)}`,
    `\uFEFFIntent;Sentence\n${lines((text, label) => `${label};${text}`)}\n;\n`.replaceAll(
      "\n",
      "\r\n",
    ),
    `id\ttext\tlabel\n${lines((text, label) => `7\t ${text} \t${label.normalize("NFD")}`)}`,
    `Frage,Thema\n${lines((text, label) => `"${text.replace(" ", "\n")}",${label}`)}`,
    `text;label\r\n${plain}\r\n`,
    `My requests\n\ntext,label\n${lines((text, label) => `"${text}",${label}`)}`,
    `Requests;\nMay 2026;\ntext;label\n${plain}`,
    `sep=;\ntext;label\n${plain}`,
    `sep=;\n${plain}`,
    lines((text, label) => `${label},"${text}"`),
    lines((text, label, id) => `${id};${text};${label}`),
    `Ticket;Customer message;Department\n${lines((text, label, id) => `${id};${text};${label}`)}`,
    `Nr|Abteilung|Anliegen\n${lines((text, label, id) => `T-${id}|${label}|${text}`)}`,
    Buffer.from(`\uFEFFtext;label\n${plain}`, "utf16le"),
  ]) {
    assert.deepEqual(await read(csv), expected, String(csv));
  }
});

test("messages without classes are found whole", async () => {
  const messages = ["Hi, has it been sent?", "Hello, where is it", '"Soon" you said, but no'];
  for (const csv of [
    messages.join("\n"),
    `message\n${messages.join("\n")}`,
    `Customer message\n${messages.join("\n")}`,
    messages.map((text, i) => `${201 + i};${text}`).join("\n"),
    `Ticket\tWhat they wrote\n${messages.map((text, i) => `${i}\t${text}`).join("\n")}`,
  ]) {
    assert.deepEqual(await read(csv), messages, csv);
  }
  assert.deepEqual(await read("one, two\r\n\r\nthree", "a.txt"), ["one, two", "three"]);
});

test("a stray quotation mark swallows no row", async () => {
  assert.deepEqual(await read('text\tlabel\n"open\ta\nnext\tb\nit is 27"\tc', "a.tsv"), [
    ['"open', "a"],
    ["next", "b"],
    ['it is 27"', "c"],
  ]);
  assert.deepEqual(await read('text,label\n"open,a\n"Yes, sir",b'), [
    ['"open', "a"],
    ["Yes, sir", "b"],
  ]);
});

test("a row that could be misread is left out, and a file refused, with the cause", async () => {
  const [wide, long] = await read(`text,label\nRain, or sun?,weather\n${"x".repeat(5001)},a`);
  assert.match(wide, /too many cells/);
  assert.match(long, /over 5,000/);
  await assert.rejects(read(Buffer.from("text,label\nCafé,a", "latin1")), /not UTF-8/);
  await assert.rejects(read(`text\n${"x\n".repeat(20_001)}`), /over 20,000 rows/);
});

test("every row comes back as it was, beside its own answer", async () => {
  const { sheet, sentences } = await open(
    'May\nNo;Message;By\n1;"The 27"" screen\nbroke";=A1\n2;;Bo\n\n3;Hello\n4;Not reached;Cy\n',
  );
  for (const [item, { flaw }] of sentences.entries()) {
    Object.assign(sheet.rows[item], flaw ? { flaw } : { item });
  }
  const replies = new Map([
    [0, { closest: "a;b", familiar: true, probability: 0.5 }],
    [3, { closest: "=1", familiar: false, probability: 0.25 }],
  ]);
  assert.deepEqual(answeredSheet(sheet, replies).split("\n"), [
    "\uFEFFMay",
    "No;Message;By;answer;closest class;probability;note",
    '1;"The 27"" screen',
    'broke";=A1;"a;b";"a;b";0.5000;',
    "2;;Bo;;;;it is empty",
    ";;;;;;it is empty",
    `3;Hello;;none of these;"'=1";0.2500;`,
    "4;Not reached;Cy;;;;the job was stopped before this row",
    "",
  ]);
});
