import { expect, test } from "vitest";
import { toCsv } from "../../src/text/csv.js";
import { decodeText } from "../../src/text/decode.js";
import { toJson } from "../../src/text/json.js";

const TEXT = "#C café\no!\n";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16 with a mark", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["a Windows code page", Buffer.from(TEXT.replaceAll("\n", "\r\n"), "latin1")],
  ["old Mac line ends", Buffer.from(TEXT.replaceAll("\n", "\r"))],
])("text in %s reads like clean text", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test("Windows-1252 has its quotes, dashes, euro and Š", () => {
  expect(decodeText(Buffer.from("\x93\x8aibenik\x94 \x96 5\x80", "latin1"))).toBe("“Šibenik” – 5€");
});

test("a bad byte in UTF-8 spoils only itself, and a replacement character is no bad byte", () => {
  expect(decodeText(Buffer.concat([Buffer.from("Köln "), Buffer.of(0xe9)]))).toBe("Köln \ufffd");
  expect(decodeText(Buffer.from("K\ufffdln"))).toBe("K\ufffdln");
});

test("JSON keeps every digit of a bigint, and leaves out what is undefined", () => {
  const value = { big: [2n ** 64n, null], text: 'a"b', gone: undefined };
  expect(toJson(value)).toBe('{"big":[18446744073709551616,null],"text":"a\\"b"}');
  const others = [new Date(0), { toJSON: () => [1], other: 2 }, { method() {}, nan: Number.NaN }, [undefined]];
  expect(toJson(others)).toBe(JSON.stringify(others));
});

test("CSV quotes what it must, and defuses formulas but not numbers", () => {
  expect(toCsv([["=1+1", -1, 2n ** 64n, "a,b", null]])).toBe(`'=1+1,-1,18446744073709551616,"a,b",\n`);
});
