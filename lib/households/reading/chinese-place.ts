import type { Place } from "./place";
import { remembered } from "./remembered";
import { toAscii } from "./spelling";

const DIGITS = ["零〇", "一壹幺", "二贰两", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"];
const POWERS: Record<string, number> = { 十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1000, 仟: 1000 };
const TRADITIONAL: Record<string, string> = {
  號: "号",
  樓: "楼",
  棟: "栋",
  單: "单",
  層: "层",
  區: "区",
  縣: "县",
  園: "园",
  廈: "厦",
};

const ANY_TRADITIONAL = new RegExp(`[${Object.keys(TRADITIONAL).join("")}]`, "g");

/** Only where a number is meant: 三里屯 and 五一路 are names. */
const NUMERAL = new RegExp(
  `[${DIGITS.join("")}${Object.keys(POWERS).join("")}]+(?=[号弄栋幢座室楼层房期门]|单元|-|$)`,
  "g",
);
const DIVISIONS =
  /^(?:中国)?(?:\D{2,7}?(?:省|自治区))?(?:\D{2,4}?市)?(?:\D{1,4}?(?<![小社校园])[区县])?(?:\D{2,4}?(?:街道|镇))?/;
const ROAD = /^(.*?)(大道|大街|路|街|道|巷|胡同)\D{0,3}?(\d+)(?:[号弄]院?|(?=[^\d号栋幢座单楼层室])|$)(?!楼)/;
const ESTATE = /^(\D*?)(?:小区|花园|公寓|大厦|新村|(?=[a-z]?\d|[a-z][栋幢座])|$)/;
const PART = /(\d+[a-z]?(?![a-z])|(?<![a-z])[a-z](?:\d+|(?=[栋幢座区单]|-)))(号楼|[楼层])?/g;

function toDigits(numeral: string): string {
  let [total, digits] = [0, ""];
  for (const character of numeral) {
    const power = POWERS[character];
    if (power) [total, digits] = [total + Number(digits || 1) * power, ""];
    else digits += DIGITS.findIndex((forms) => forms.includes(character));
  }
  return String(total + Number(digits));
}

function tidy(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(ANY_TRADITIONAL, (character) => TRADITIONAL[character] ?? character)
    .replace(/\(\D*\)/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(NUMERAL, toDigits)
    .replace(/(?<![a-z\d])-|-(?![a-z\d])/g, "")
    .replace(/(?<!\d)0+(?=\d)/g, "");
}

/** In pinyin, so that another character for the same sound makes no other street. */
const soundOf = remembered((name) => [...name.replace(/[a-z-]/g, "")].slice(-4).map(toAscii).join("-"));

const divisionName = remembered((division) => tidy(division).replace(/[省市区县]$/, ""));

/** `divisions` are the address's province, city and district, which people also write before the street. */
export function readChinesePlace(lines: string[], divisions: string[]): Place {
  let text = tidy(lines.join(" ")).replace(/^[a-z-]+(?=\p{Script=Han})/u, "");
  for (const name of divisions.map(divisionName)) {
    // 上海路 is a street.
    if (name && text.startsWith(name) && !/^.?(?:大?[道街]|路|大学)/.test(text.slice(name.length)))
      text = text.slice(name.length).replace(/^[省市区县]/, "");
  }
  text = text.replace(DIVISIONS, "");
  const road = ROAD.exec(text);
  const found = road ?? (ESTATE.exec(text) as RegExpExecArray | null);
  const parts = [...text.slice(found?.[0].length).matchAll(PART)];
  // 3楼2单元 is a block, and 5楼501 a floor.
  const floor = parts
    .slice(-2)
    .findLast(({ 2: word, index, input }) => word?.length === 1 && !input.includes("单元", index));
  const others = parts.filter((part) => part !== floor).map(([, value]) => value as string);
  return {
    street: [soundOf(found?.[1] ?? text)],
    kind: road?.[2]?.replace("大", "") ?? "",
    compass: "",
    number: road?.[3] ?? "",
    block: others.slice(0, -1).join("-"),
    floor: floor?.[1] ?? "",
    door: others.at(-1) ?? "",
  };
}
