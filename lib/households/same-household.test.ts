import { describe, expect, test } from "vitest";
import type { Address } from "@/lib/base/address";
import { homeAt } from "./home";
import { isSameHousehold, lookupKeys } from "./same-household";

const TOWNS = {
  US: { country: "US", region: "IL", city: "Springfield", postcode: "62701" },
  GB: { country: "GB", region: "", city: "London", postcode: "N1 9GU" },
  DE: { country: "DE", region: "", city: "München", postcode: "80331" },
  CN: { country: "CN", region: "上海市", city: "上海市", district: "黄浦区", postcode: "" },
};
const FIRST = { recipient: "Anna Example", phone: "+1 202 555 0100" };
const OTHER = { recipient: "Ben Sample", phone: "+1 202 555 0199" };

/** A bar divides the two street lines. */
function at(town: keyof typeof TOWNS, lines: string, more: Partial<Address>) {
  const [street, street2] = lines.split("|");
  return homeAt({ ...TOWNS[town], street, street2, ...more } as Address);
}

function isFound(a, b) {
  const same = isSameHousehold(a, b);
  expect(isSameHousehold(b, a)).toBe(same);
  if (same) expect(lookupKeys(a).filter((key) => lookupKeys(b).includes(key))).not.toEqual([]);
  return same;
}

describe.each([
  [
    "US",
    "12 Maple Street",
    [
      "12 MAPLE ST.",
      "12, Maple, St",
      "Maple Street 12",
      "Twelve Maple Str",
      "012 Mapel Stret",
      "12Maple St",
      "１２ Ｍａｐｌｅ Ｓｔ",
      "XKQ 12 Maple St ABC",
      "12 Maple St|Please ring twice",
      "c/o Acme|12 Maple Street",
      "12 Maple",
      "12 Zorb Maple St",
      "No. 12 Maple St",
    ],
  ],
  [
    "US",
    "120 North Fifth Avenue|Apt 4B",
    [
      "120 N 5th Ave #4-B",
      "120 N. 5th Av., Unit 4 B",
      "Apt4B|120 5th Ave N",
      "120 N 5th Ave 4b",
      "120 N 5th Ave|4B",
      "One Hundred Twenty N Fifth Ave Suite 4B, 4th floor",
      "120 N 5th Ave|Apt. #4B",
    ],
  ],
  ["US", "1 College Way|Birch Hall, Room 12", ["Birch #12|1 College Way", "1 College Wy, 12 Birch Hall"]],
  [
    "US",
    "350 West 31st Street|Apt 4B",
    [
      "350 W 31 St|Apt 4B",
      "350 West Thirty-First Street #4B",
      "350 W 31st St|Apt 4B, buzzer 12",
      "350 W 31st St Apt 4B|Gate code: 4411",
    ],
  ],
  [
    "DE",
    "Müllerstraße 12a|3. OG links",
    ["Müllerstr. 12a|dritte Etage links", "Müllerstr. 12a|dritter Stock li."],
  ],
  [
    "GB",
    "Flat 2, 7 St John's Road",
    [
      "7 Saint Johns Rd|Flat Two",
      "2/7 St. Johns Road",
      "Flat 2|7 St John’s Rd",
      "7 St Johns Road Apartment 2",
    ],
  ],
  [
    "DE",
    "Müllerstraße 5a",
    [
      "Muellerstr. 5 A",
      "Müller-Straße 5a",
      "MULLER STRASSE 5A",
      "5a Müllerstr",
      "Müllerstr.5a|z. Hd. Einkauf",
      "Müllerstr. Nr. 5a",
    ],
  ],
  [
    "DE",
    "Am Alten Markt 3|2. OG links",
    ["Am alten Markt 3, 2. Etage, li.", "2. Stock links|Am Alten Markt 3"],
  ],
  [
    "CN",
    "示例路88号3栋2单元501室",
    [
      "上海市黄浦区示例路88号3-2-501",
      "示例路 ８８ 号 3幢2单元501",
      "示例路八十八号三栋二单元五零一室",
      "示例路88號3號樓2單元5層501",
      "黄浦示例路88号|阳光小区3号楼2单元501（放门口）",
      "ABC示例路88号3#2-501",
    ],
  ],
  ["CN", "阳光花园A座1203", ["阳光花园 a栋 1203室", "上海市阳光花园A-1203"]],
] as const)("in %s, %s is the same dwelling as", (town, first, spellings) => {
  test.each(spellings)("%s", (other) => {
    expect(isFound(at(town, first, FIRST), at(town, other, OTHER))).toBe(true);
  });
});

describe.each([
  [
    "US",
    "12 Maple Street",
    ["14 Maple Street", "12 Maple Avenue", "12 Marble Street", "12 Maple Street Apt 2", "12B Maple Street"],
  ],
  [
    "US",
    "120 North 5th Avenue|Apt 4B",
    ["120 North 5th Avenue|Apt 4C", "120 South 5th Avenue|Apt 4B", "120 North 6th Avenue|Apt 4B"],
  ],
  [
    "US",
    "1 College Way|Birch Hall, Room 12",
    ["1 College Way|Cedar Hall, Room 12", "1 College Way|Birch Hall 13", "Cedar #12|1 College Way"],
  ],
  ["US", "9 Oak Road|Building 2 Apt 3", ["9 Oak Road|Building 3 Apt 2", "9 Ash Road|Building 2 Apt 3"]],
  ["GB", "Rose Cottage, Mill Lane", ["Ivy Cottage, Mill Lane", "Greenacres, Mill Lane"]],
  [
    "DE",
    "Hauptstraße 5|2. OG links",
    [
      "Hauptstraße 5|2. OG rechts",
      "Hauptstraße 5|3. OG links",
      "Hauptstraße 5|Whg. 2",
      "Hauptweg 5|2. OG links",
    ],
  ],
  [
    "CN",
    "示例路88号3栋2单元501室",
    ["示例路88号3栋2单元502室", "示例路88号2栋3单元501室", "示例东路88号3栋2单元501室", "示例路89号3-2-501"],
  ],
] as const)("in %s, somebody else at %s is not at", (town, first, others) => {
  test.each(others)("%s", (other) => {
    expect(isFound(at(town, first, FIRST), at(town, other, OTHER))).toBe(false);
  });
});

test.each([
  [{ recipient: "EXAMPLE, Anna" }, true],
  [{ recipient: "Ms A. Example" }, true],
  [{ recipient: "Anna Marie Exampel" }, true],
  [{ phone: "(202) 555-0100" }, true],
  [{ recipient: "Anna Example", postcode: "62702" }, true],
  [{ recipient: "Ben Example" }, false],
  [{ recipient: "Anna Sample" }, false],
  [{ ...FIRST, city: "Peoria", postcode: "61602" }, false],
])("another flat in the building with %j is the same household: %s", (more, same) => {
  expect(
    isFound(at("US", "12 Maple St|Apt 1", FIRST), at("US", "12 Maple St|Suite 900", { ...OTHER, ...more })),
  ).toBe(same);
});

test.each([
  [{ recipient: "张 三先生" }, true],
  [{ phone: "+86 138-0013-8000" }, true],
  [{ recipient: "张山" }, false],
])("another room in a Chinese building with %j is the same household: %s", (more, same) => {
  const first = at("CN", "示例路88号501室", { recipient: "张三", phone: "13800138000" });
  expect(
    isFound(first, at("CN", "示例路88号902室", { recipient: "李四", phone: "13900139000", ...more })),
  ).toBe(same);
});

test.each([
  [{ postcode: "62701-1234", city: "Spfld" }, true],
  [{ postcode: "", city: " SPRINGFIELD " }, true],
  [{ postcode: "62702" }, false],
  [{ postcode: "", city: "Peoria" }, false],
])("the same street and number with %j is the same dwelling: %s", (more, same) => {
  expect(isFound(at("US", "12 Maple St", FIRST), at("US", "12 Maple St", { ...OTHER, ...more }))).toBe(same);
});

test.each([
  ["阳光小区3号楼2单元501", "13800138000", true],
  ["阳光小区3号楼2单元501", "13900139000", false],
  ["阳光小区3号楼2单元502", "13800138000", false],
])("a Chinese home by its road, and %s with the phone %s, are one household: %s", (estate, phone, same) => {
  const byRoad = at("CN", "示例路88号3栋2单元501室", { recipient: "张三", phone: "13800138000" });
  expect(isFound(byRoad, at("CN", estate, { recipient: "李四", phone }))).toBe(same);
});
