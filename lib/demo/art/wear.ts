import { repeat, shadow, shine, studio } from "./studio";

export function sneaker(): string {
  const upper =
    "M122 500c-14-70 4-130 6-196q2-24 24-16c34 14 50 52 100 46 36-4 46-36 56-66q10-24 34-8c60 56 140 122 220 150 70 22 130 36 140 100l-280 36z";
  return studio(
    "#e4f1ff",
    "#8fbcf0",
    `${shadow(410, 648, 270)}<g transform="rotate(-11 400 450)">
    <path d="M128 310l-14-42q10-14 26-6l16 40z" fill="#1b2a52"/>
    <path d="M146 290c50 0 110 8 164-10l-10 80H180z" fill="down(#33457a #101a38)"/>
    <clipPath id="upper"><path d="${upper}"/></clipPath>
    <path d="${upper}" fill="down(#ff8a5c #f4502e #c42f18)"/>
    <g clip-path="url(#upper)">
      ${repeat(44, (i) => `<path d="M${150 + i * 14} 250l-70 290" stroke="#8f1d0c" stroke-width="2.5" stroke-dasharray="1 8" opacity=".4"/>`)}
      <path d="M100 370c70 10 120 70 140 170H100z" fill="slant(#3b5090 #14204a)"/>
      <path d="M110 385c56 12 96 62 114 140" stroke="#9fb2e6" stroke-width="2" stroke-dasharray="6 6"/>
      <path d="M596 530c0-50 20-84 56-100l70 40v70z" fill="slant(#3b5090 #14204a)"/>
      <path d="M318 262c70 70 150 134 240 160" stroke="#b82a14" stroke-width="64" opacity=".55"/>
      <path d="M252 470c40-60 66-60 96-24s70 44 110 14 60-6 84 14" stroke="#fff" stroke-width="15"/>
      <path d="M128 296c50 4 56 48 124 40 36-4 46-36 58-72" stroke="#1b2a52" stroke-width="20"/>
      ${shine("M570 424q50 14 76 28", 8, 0.45)}
    </g>
    ${repeat(5, (i) => {
      const [x, y] = [338 + i * 38, 316 + i * 31 - i * i];
      return `<circle cx="${x}" cy="${y}" r="8" fill="#14204a"/><path d="M${x} ${y}q8-26 32-32" stroke="#fff" stroke-width="9"/>`;
    })}
    <path d="M106 560c90 26 200 14 300 16 140 6 250 4 302-44-6 50-130 66-300 62-120-2-210 12-280-8q-20-6-22-26z" fill="#14204a"/>
    <path d="M118 476c90-4 170 34 290 38 110 4 220 6 292-18q18 14 10 38c-50 48-170 48-302 46-110-2-210 10-290-10-34-14-20-70 0-94z" fill="down(#fff #f6f7fb #c5cde0)"/>
    <path d="M116 528c90-10 170 26 290 24s200 4 270-16" stroke="#b3bdd6" stroke-width="3"/>
    ${repeat(4, (i) => `<path d="M${160 + i * 34} ${544 + i * 2}l-9 16" stroke="#5fd0e0" stroke-width="12"/>`)}</g>`,
  );
}

export function backpack(): string {
  const leather = "across(#a86a3a #8a4f26 #6a3818)";
  const strap = (x: number): string => `
    <rect x="${x + 3}" y="214" width="28" height="232" rx="12" fill="#000" opacity=".25" filter="url(#soft)"/>
    <rect x="${x}" y="200" width="28" height="240" rx="12" fill="${leather}"/>
    <path d="M${x + 14} 290v140" stroke="#3d1f0b" stroke-width="4" stroke-dasharray="0 20"/>
    <rect x="${x - 5}" y="352" width="38" height="36" rx="7" stroke="slant(#fdebc9 #b9834e)" stroke-width="6"/>
    <path d="M${x + 14} 352v22" stroke="#f3d5a0" stroke-width="5"/>`;
  return studio(
    "#eef3e2",
    "#b0c596",
    `${shadow(400, 672, 235)}
    <path d="M352 200c-4-96 100-96 96 0" stroke="${leather}" stroke-width="19"/>
    <path d="M270 250c-100 60-110 250-50 380M530 250c100 60 110 250 50 380" stroke="#7d5414" stroke-width="28"/>
    <rect x="190" y="462" width="420" height="176" rx="34" fill="across(#d9a032 #a8731a #8a5c12)"/>
    <path d="M310 186h180q66 0 74 80l18 336q2 66-62 66H280q-64 0-62-66l18-336q8-80 74-80z" fill="across(#c48a22 #f5c04e #ebb03c #d69a2a #a06c16)"/>
    <path d="M218 604h364q0 64-62 64H280q-62 0-62-64z" fill="${leather}"/>
    <path d="M232 616h336" stroke="#e6b98a" stroke-width="2" stroke-dasharray="7 7"/>
    <path d="M250 300h304v50q-6 46-60 46H310q-54 0-60-46z" fill="#4d3005" opacity=".55" filter="url(#haze)"/>
    <path d="M308 182h184q70 0 76 84l2 52q0 60-62 60H292q-62 0-62-60l2-52q6-84 76-84z" fill="ball(#ffd772 #efb540 #bd841e)"/>
    <path d="M246 262v56q0 46 48 46h212q48 0 48-46v-56" stroke="#8a5c12" stroke-width="2" stroke-dasharray="7 7"/>
    <rect x="284" y="478" width="240" height="140" rx="24" fill="#4d3005" opacity=".45" filter="url(#soft)"/>
    <rect x="280" y="466" width="240" height="144" rx="24" fill="ball(#ffd772 #e8ad38 #c48a22)"/>
    <path d="M300 502h200" stroke="#5a3a0c" stroke-width="9"/><path d="M302 502h198" stroke="#fdebc9" stroke-width="5" stroke-dasharray="2 4" stroke-linecap="butt"/>
    <rect x="460" y="500" width="14" height="48" rx="6" fill="${leather}"/>${strap(304)}${strap(468)}
    <rect x="378" y="258" width="44" height="44" rx="7" fill="${leather}" transform="rotate(45 400 280)"/>
    <path d="M393 270v20M407 270v20" stroke="#3d1f0b" stroke-width="4"/>`,
  );
}

export function sunglasses(): string {
  const lens = "M150 372c4-40 60-44 110-42s96 8 96 50c0 70-40 118-108 118s-104-56-98-126z";
  const half = `
    <path d="M122 356l130-130q22-20 44 0l34 44" stroke="slant(#8a4a1c #3d1c08)" stroke-width="17"/>
    <path d="${lens}" stroke="slant(#c47a30 #5d2c0c #a85f20 #3d1c08 #6e3610)" stroke-width="40"/>
    <path d="M104 338q40-14 80-16l-44 70-30-12q-10-20-6-42z" fill="slant(#c47a30 #6e3610)"/>
    <path d="${lens}" fill="down(#152238 #35406e #b0648a #ffb37a)" stroke="#2a1205" stroke-width="3"/>
    <ellipse cx="124" cy="354" rx="10" ry="5" fill="#fdebc9"/>${shine("M180 324q70-14 140 0", 4, 0.7)}`;
  return studio(
    "#e0f7f7",
    "#7fcbd6",
    `<ellipse cx="410" cy="620" rx="300" ry="40" fill="glow(#0c3a4450 #0c3a4400)"/>
    ${shadow(270, 612, 110)}${shadow(540, 606, 110)}<g transform="rotate(-7 400 400) translate(0 44)">
    <path d="M360 366q40-26 80 0" stroke="#7d4015" stroke-width="30"/>
    ${half}<g transform="matrix(-1 0 0 1 800 0)">${half}</g>
    ${repeat(2, (i) => `<path d="M${236 + i * 296} 336h44l-92 136q-14-14-22-32zM${294 + i * 296} 338l12 2-100 144-10-6z" fill="down(#ffffff60 #ffffff08)"/>`)}</g>`,
  );
}
