import type { Random } from "@/chaos/random";
import type { Country } from "./account";
import { pickCommon, words } from "./draws";

/** A Chinese name carries its pinyin after a colon, for use in mail addresses. */
export type Name = { given: string; family: string; latinGiven: string; latinFamily: string };

const ENGLISH_GIVEN = words(`James Michael David John Sarah Emily Robert Daniel Jessica Maria William Thomas
  Jennifer Matthew Christopher Emma Laura Andrew Joseph Elizabeth Hannah Ryan Kevin Olivia Anthony Rachel Benjamin
  Samuel Sophie Megan Alexander Nicholas Katherine Amy Jack Lauren Adam Grace Nathan Chloe Carlos Priya Omar Zoe
  Luke Aisha Ethan Nicole Jordan Mia Owen Lucy Dylan Erin Marcus Holly Ian Naomi José Leah`);

const GIVEN: Record<Country, string[]> = {
  US: ENGLISH_GIVEN,
  GB: ENGLISH_GIVEN,
  DE: words(`Michael Thomas Anna Julia Andreas Stefan Laura Christian Katharina Daniel Lukas Sabine Jan Lena Markus
    Lisa Jürgen Sarah Tobias Maximilian Marie Felix Nina Jörg Claudia Florian Leonie Paul Petra Jonas Mehmet Hanna
    Björn Elif Tim Jana Sören Birgit Niklas Karin`),
  CN: words(`伟:wei 芳:fang 静:jing 敏:min 磊:lei 娜:na 强:qiang 洋:yang 婷:ting 杰:jie 丽:li 勇:yong 军:jun 涛:tao
    明:ming 超:chao 艳:yan 浩:hao 欣:xin 宇:yu 佳:jia 文:wen 晓:xiao 子:zi 俊:jun 雪:xue 晨:chen 思:si 建:jian 华:hua`),
};

const FAMILY: Record<Country, string[]> = {
  US: words(`Smith Johnson Williams Brown Jones Garcia Miller Davis Rodriguez Martinez Hernandez Lopez Wilson
    Anderson Taylor Moore Jackson Martin Lee Perez Thompson White Harris Sanchez Clark Ramirez Lewis Robinson Walker
    Young Allen King Wright Scott Torres Nguyen Hill Flores Green Adams Nelson Baker Hall Rivera Campbell Mitchell
    Carter Kim Patel Chen Murphy Cook Rogers Reed Bailey Ortiz Cooper Peterson Kelly O'Brien`),
  GB: words(`Smith Jones Taylor Brown Williams Wilson Johnson Davies Patel Robinson Wright Thompson Evans Walker
    White Roberts Green Hall Clarke Wood Khan Hughes Edwards Turner Lewis Harris Martin Cooper Hill Ward Morris Moore
    Singh Ali Baker Harrison Morgan Kelly Murray Shaw Bennett McDonald O'Neill Price Watson`),
  DE: words(`Müller Schmidt Schneider Fischer Weber Meyer Wagner Becker Schulz Hoffmann Schäfer Koch Bauer Richter
    Klein Wolf Schröder Neumann Schwarz Zimmermann Braun Krüger Hofmann Hartmann Lange Schmitt Werner Krause Meier
    Lehmann Köhler Herrmann König Huber Kaiser Fuchs Peters Möller Weiß Jung Hahn Vogel Yilmaz Nowak Günther`),
  CN: words(`王:wang 李:li 张:zhang 刘:liu 陈:chen 杨:yang 黄:huang 赵:zhao 吴:wu 周:zhou 徐:xu 孙:sun 马:ma 朱:zhu
    胡:hu 郭:guo 何:he 林:lin 高:gao 罗:luo 郑:zheng 梁:liang 谢:xie 宋:song 唐:tang 许:xu 韩:han 冯:feng`),
};

const UMLAUTS: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", Ä: "Ae", Ö: "Oe", Ü: "Ue", ß: "ss" };

export function writeOutUmlauts(text: string): string {
  return text.replace(/[äöüÄÖÜß]/g, (letter) => UMLAUTS[letter] ?? letter);
}

function nameFrom(given: string, family: string): Name {
  const written = (entry: string): string => entry.replace(/:[a-z]+/g, "");
  const latin = (entry: string): string =>
    writeOutUmlauts(entry)
      .normalize("NFD")
      .toLowerCase()
      .replace(/[^a-z]/g, "");
  return {
    given: written(given),
    family: written(family),
    latinGiven: latin(given),
    latinFamily: latin(family),
  };
}

export function makeName(random: Random, country: Country): Name {
  // The John Smiths and 王伟s, whom every city has several of.
  if (random.chance(4))
    return nameFrom(random.pick(GIVEN[country].slice(0, 4)), random.pick(FAMILY[country].slice(0, 3)));
  const second = country === "CN" && random.chance(65) ? random.pick(GIVEN.CN) : "";
  return nameFrom(random.pick(GIVEN[country]) + second, pickCommon(random, FAMILY[country]));
}

export function fullName({ given, family }: Name, country: Country): string {
  return country === "CN" ? family + given : `${given} ${family}`;
}

/** Any of the ways in which people put their own name on a parcel. */
export function nameVariant(random: Random, { given, family }: Name, country: Country): string {
  if (country === "CN")
    return random.pick([
      `${family}先生`,
      `${family}女士`,
      `小${family}`,
      `${family}老师`,
      `${family} ${given}`,
    ]);
  return random.pick([
    `${given.charAt(0)}. ${family}`,
    `${given.charAt(0)} ${family}`,
    `${family}, ${given}`,
    `${family} ${given}`,
    `${given} ${random.pick([..."ABCEJLMRT"])}. ${family}`,
    country === "DE" ? `Fam. ${family}` : `${given.slice(0, 3)} ${family}`,
  ]);
}
