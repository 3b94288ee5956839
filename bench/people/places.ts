import type { Random } from "@/chaos/random";
import type { Country } from "./account";
import { characters, pickCommon, words } from "./draws";

export type Town = {
  city: string;
  region: string;
  regionInFull: string;
  postcodeStart: string;
  districts: string[];
};

export type Street = { country: Country; town: Town; name: string; postcode: string; district: string };

/** In China, `tower` is the 栋 and `stair` the 单元. */
export type Flat = { tower: number; stair: number; floor: number; door: number };

export type Building = {
  street: Street;
  number: string;
  /** A named block in the UK, a hall of residence, or a compound in China. */
  name?: string;
  /** How its flats are told apart. Absent for a house. */
  flats?: "302" | "3B" | "counted" | "side" | "bell" | "room" | "tower" | "towerAndStair";
};

/** Where a parcel really goes, however it is written. */
export type Home = { building: Building; flat?: Flat };

function towns(list: string): Town[] {
  return list.split(/;\s*/).map((row) => {
    const [city = "", region = "", regionInFull = "", postcodeStart = "", districts = ""] = row.split(",");
    return { city, region, regionInFull, postcodeStart, districts: districts.split(" ") };
  });
}

export const TOWNS: Record<Country, Town[]> = {
  US: towns(`New York,NY,New York,100; Los Angeles,CA,California,900; Chicago,IL,Illinois,606; Houston,TX,Texas,770;
    Seattle,WA,Washington,981; Saint Paul,MN,Minnesota,551; Portland,OR,Oregon,972; Columbus,OH,Ohio,432;
    Fort Worth,TX,Texas,761; Springfield,IL,Illinois,627; Springfield,MO,Missouri,658; Portland,ME,Maine,041`),
  GB: towns(`London,,Greater London,SE; Manchester,,Greater Manchester,M; Birmingham,,West Midlands,B;
    Leeds,,West Yorkshire,LS; Glasgow,,Scotland,G; Bristol,,England,BS; Newcastle upon Tyne,,Tyne and Wear,NE`),
  DE: towns(`Berlin,,Berlin,104; München,,Bayern,813; Hamburg,,Hamburg,223; Köln,,Nordrhein-Westfalen,509;
    Frankfurt am Main,,Hessen,603; Leipzig,,Sachsen,041; Düsseldorf,,Nordrhein-Westfalen,402`),
  CN: towns(`上海市,上海市,上海市,2000,浦东新区 徐汇区 闵行区; 北京市,北京市,北京市,1000,朝阳区 海淀区 丰台区;
    深圳市,广东省,广东省,5180,南山区 福田区 宝安区; 杭州市,浙江省,浙江省,3100,西湖区 滨江区;
    成都市,四川省,四川省,6100,武侯区 锦江区; 长春市,吉林省,吉林省,1300,朝阳区 南关区`),
};

// Invented names are put together from few parts, so that they recur from town to town as real ones do.
const ENGLISH_STARTS = words(
  "Tarn Quill Brindle Osk Farrow Wren Marl Thistle Corv Yarrow Pell Dunner Hask Ember",
);
const ENGLISH_ENDS = words("wick mere holt combe vane stow fell garth");
const GERMAN_STARTS = words(
  "Falben Zirbel Möwen Drossel Quendel Rüster Tölpel Espen Färber Weißel Kauz Häher",
);
const GERMAN_ENDS = words("ried horst brück grund hain kamp");

function englishWord(random: Random): string {
  return random.pick(ENGLISH_STARTS) + random.pick(ENGLISH_ENDS);
}

function chineseWord(random: Random): string {
  return characters(random, "澄栖漱砚芷霁棠汐蘅屿", 1) + characters(random, "岚鹭樾荻珩枳麓潋", 1);
}

const STREET_NAMES: Record<Country, (random: Random) => string> = {
  US: (random) =>
    (random.chance(20) ? `${random.pick(words("North South East West"))} ` : "") +
    `${englishWord(random)} ${pickCommon(random, words("Street Avenue Drive Road Lane Court Boulevard Place"))}`,
  GB: (random) =>
    `${englishWord(random)} ${pickCommon(random, words("Road Street Close Lane Avenue Crescent Gardens"))}`,
  DE: (random) => {
    const stem = random.pick(GERMAN_STARTS) + random.pick(GERMAN_ENDS);
    const kinds = [
      `${stem}straße`,
      `${stem}er Straße`,
      `${stem}weg`,
      `Am ${stem}`,
      `Ida-${stem}-Straße`,
      `${stem}platz`,
    ];
    return pickCommon(random, kinds);
  },
  CN: (random) => chineseWord(random) + pickCommon(random, words("路 街 大道 东路 南路 二路")),
};

export function makeStreet(random: Random, country: Country, town: Town): Street {
  const ending =
    country === "GB"
      ? `${random.int(1, 28)} ${random.int(1, 9)}${characters(random, "ABDEFGHJLNPQRSTUWXYZ", 2)}`
      : String(random.int(11, 39));
  return {
    country,
    town,
    name: STREET_NAMES[country](random),
    postcode: town.postcodeStart + ending,
    district: random.pick(town.districts),
  };
}

export function makeHouse(random: Random, street: Street): Building {
  if (street.country === "US")
    return { street, number: String(random.int(10, random.pick([400, 2500, 9900]))) };
  // 12 and 12a are different houses.
  const letter = street.country !== "CN" && random.chance(8) ? random.pick(["a", "b"]) : "";
  return { street, number: random.int(1, street.country === "CN" ? 900 : 120) + letter };
}

export function makeBlock(random: Random, street: Street): Building {
  const house = makeHouse(random, street);
  switch (street.country) {
    case "US":
      return { ...house, flats: random.pick(["302", "3B", "counted"]) };
    case "GB": {
      const name = `${englishWord(random)} ${random.pick(["House", "Court"])}`;
      return { ...house, flats: "counted", ...(random.chance(60) && { name }) };
    }
    case "DE":
      return { ...house, flats: random.pick(["bell", "bell", "bell", "side", "counted"]) };
    case "CN":
      return {
        ...house,
        name: chineseWord(random) + random.pick(words("小区 花园 家园 苑 公寓")),
        flats: random.pick(["tower", "towerAndStair", "towerAndStair"]),
      };
  }
}

export function makeHall(random: Random, street: Street): Building {
  return { street, number: "1", name: `${englishWord(random)} Hall`, flats: "room" };
}

export function makeFlat(random: Random, { flats, street }: Building): Flat {
  const compound = street.country === "CN";
  const low = street.country === "DE" || flats === "room";
  return {
    tower: compound ? random.int(1, 12) : 1,
    stair: flats === "towerAndStair" ? random.int(1, 3) : 1,
    floor: random.int(1, low ? 7 : 18),
    door: random.int(1, flats === "room" ? 30 : flats === "side" ? 3 : compound || low ? 4 : 8),
  };
}
