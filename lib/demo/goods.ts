import sharp from "sharp";
import { saveImage } from "@/lib/catalog/images";
import type { Prisma } from "@/lib/platform/generated/client";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { camera, headphones, keyboard, speaker, watch } from "./art/electronics";
import { kettle, lamp, perfume, teaSet } from "./art/home";
import { backpack, sneaker, sunglasses } from "./art/wear";

const SKU_PREFIX = "DEMO-";
/** Every start may list more units, so the catalogue must never run out. */
const UNLIMITED = -1;

type Sample = {
  name: string;
  title: string;
  detail: string;
  priceMinor: number;
  draw: () => string;
  sizes?: string[];
};

// Goods have one name for all languages, so the samples carry both.
const SAMPLES = {
  headphones: {
    name: "Headphones 降噪耳机",
    title: "Noise cancelling, 40 hours a charge · 续航 40 小时",
    detail:
      "Over-ear and wireless, with memory-foam cushions and a folding aluminium frame.\n头戴式无线设计，记忆棉耳罩，铝合金支架可折叠。",
    priceMinor: 24900,
    draw: headphones,
  },
  sneaker: {
    name: "Running Shoes 轻量跑鞋",
    title: "Knit upper, springy foam sole · 透气回弹",
    detail:
      "A 230 g daily trainer with an 8 mm drop. Fits true to size.\n单只仅重 230 克，前后落差 8 毫米，尺码标准。",
    priceMinor: 13900,
    draw: sneaker,
    sizes: ["EU 39", "EU 40", "EU 41", "EU 42", "EU 43", "EU 44"],
  },
  watch: {
    name: "Sport Watch 运动手表",
    title: "GPS, heart rate, ten days a charge · 十天续航",
    detail:
      "An always-on screen in a steel case, water resistant to 50 m.\n常亮屏幕，不锈钢表壳，50 米防水。",
    priceMinor: 19900,
    draw: watch,
  },
  camera: {
    name: "Retro Camera 复古相机",
    title: "26 megapixels, 35 mm lens · 2600 万像素",
    detail:
      "Real dials, a leather grip and a bright f/2 lens, in a body that fits a coat pocket.\n机械拨盘，真皮握柄，f/2 大光圈，可放入外套口袋。",
    priceMinor: 89900,
    draw: camera,
  },
  keyboard: {
    name: "Keyboard 机械键盘",
    title: "Compact, with swappable switches · 支持热插拔",
    detail:
      "Quiet tactile switches under thick PBT keycaps. Bluetooth, or the coiled cable in the box.\n静音段落轴，加厚 PBT 键帽，蓝牙与有线双模。",
    priceMinor: 11900,
    draw: keyboard,
  },
  speaker: {
    name: "Speaker 便携音箱",
    title: "All-round sound, splash proof · 360° 环绕声",
    detail:
      "Plays for 18 hours, and pairs with a second one for stereo.\n可连续播放 18 小时，两台可组成立体声。",
    priceMinor: 8900,
    draw: speaker,
  },
  kettle: {
    name: "Pour-over Kettle 手冲壶",
    title: "Set to the degree, 0.9 litres · 精准控温",
    detail:
      "A gooseneck spout for a slow, even pour. Holds its temperature for an hour.\n细长壶嘴，水流稳定，可保温一小时。",
    priceMinor: 12900,
    draw: kettle,
  },
  lamp: {
    name: "Dome Lamp 蘑菇台灯",
    title: "Enamel and brass, warm light · 三档暖光",
    detail:
      "38 cm tall, with a pull chain that steps through three levels of light.\n高 38 厘米，珐琅灯罩配黄铜灯座，拉绳三档调光。",
    priceMinor: 9900,
    draw: lamp,
  },
  teaSet: {
    name: "Celadon Tea Set 青瓷茶具",
    title: "A pot, two cups and a tray · 一壶两杯带茶盘",
    detail:
      "Glazed by hand, so no two are alike. The pot holds 600 ml.\n手工施釉，每件各不相同，茶壶容量 600 毫升。",
    priceMinor: 7900,
    draw: teaSet,
  },
  perfume: {
    name: "Osmanthus Perfume 桂花香水",
    title: "Eau de parfum, 50 ml · 50 毫升",
    detail: "Apricot and osmanthus over oolong tea and cedar.\n前调杏子与桂花，尾调乌龙茶与雪松。",
    priceMinor: 9500,
    draw: perfume,
  },
  backpack: {
    name: "Canvas Backpack 帆布背包",
    title: "22 litres, fits a 16-inch laptop · 可装 16 英寸电脑",
    detail:
      "Waxed canvas that sheds rain, with leather straps and brass buckles.\n防泼水油蜡帆布，真皮搭带，黄铜扣件。",
    priceMinor: 10900,
    draw: backpack,
  },
  sunglasses: {
    name: "Sunglasses 偏光太阳镜",
    title: "Polarised, UV400 · 渐变镜片",
    detail:
      "A light acetate frame with spring hinges. Comes with a hard case.\n轻盈板材镜框，弹簧铰链，附赠镜盒。",
    priceMinor: 6900,
    draw: sunglasses,
  },
} satisfies Record<string, Sample>;

export type SampleName = keyof typeof SAMPLES;

/** How the SKUs of a sample's variants start. */
export function skuStart(sample: string): string {
  return `${SKU_PREFIX}${sample.toUpperCase()}-`;
}

async function savePicture(svg: string): Promise<string> {
  const image = await saveImage(
    await sharp(Buffer.from(svg)).png({ compressionLevel: 1 }).toBuffer(),
    "goods",
  );
  if ("refused" in image) throw new Error(`A sample picture was refused: ${image.refused}`);
  return image.url;
}

/** Once only: what the merchant then does to the samples stays done. */
export async function seedGoods(): Promise<void> {
  if (await shopDb().variant.findFirst({ where: { sku: { startsWith: SKU_PREFIX } }, select: { id: true } }))
    return;
  const rows: Prisma.GoodsCreateInput[] = [];
  for (const [sample, { draw, sizes = [""], ...goods }] of Object.entries<Sample>(SAMPLES)) {
    const variants = sizes.map((label, position) => ({
      label,
      position,
      sku: `${skuStart(sample)}${position + 1}`,
      stock: UNLIMITED,
    }));
    rows.push({
      ...goods,
      image: await savePicture(draw()),
      createdAt: new Date(),
      variants: { create: variants },
    });
  }
  await transact(shopDb(), async (tx) => {
    for (const data of rows) await tx.goods.create({ data, select: { id: true } });
  });
}
